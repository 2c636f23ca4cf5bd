name: wrap-example
description: A hand-written dynamic provider that never settles, and its cure
runtime: nodejs
main: index.ts
