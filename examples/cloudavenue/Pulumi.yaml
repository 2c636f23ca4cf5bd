name: cloudavenue-example
description: The smallest Cloud Avenue VM
runtime: nodejs
main: index.ts
