name: vault-loop
description: Perpetual diffs on a provider that is not this package's, and their end
runtime:
  name: nodejs
  options:
    typescript: false
main: index.js
