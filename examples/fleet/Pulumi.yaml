name: fleet-example
description: Machines on three systems, registered as AWX hosts
runtime: nodejs
main: index.ts
