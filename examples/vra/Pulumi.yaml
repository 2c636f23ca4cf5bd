name: vra-example
description: The smallest Aria Automation deployment
runtime: nodejs
main: index.ts
