name: kit-example
description: A resource of your own, over a small REST API
runtime: nodejs
main: index.ts
