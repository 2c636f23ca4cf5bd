name: quickstart
description: One AWX inventory that changes only when something has changed
runtime: nodejs
# This must name the file. Given a folder, Pulumi would load the library's own entry point, and create nothing.
main: quickstart/index.ts
