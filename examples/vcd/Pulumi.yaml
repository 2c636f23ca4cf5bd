name: vcd-example
description: The smallest Cloud Director VM
runtime: nodejs
main: index.ts
