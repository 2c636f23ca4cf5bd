name: mixed-example
description: An instance of ours between two resources of Oracle's provider
runtime: nodejs
main: index.ts
