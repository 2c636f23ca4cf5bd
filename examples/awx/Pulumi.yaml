name: awx-example
description: The smallest AWX inventory
runtime: nodejs
main: index.ts
