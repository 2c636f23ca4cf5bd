name: oci-example
description: The smallest OCI instance
runtime: nodejs
main: index.ts
