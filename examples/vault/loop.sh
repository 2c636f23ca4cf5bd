#!/bin/sh
# The whole loop, against the Vault that VAULT_ADDR names. It edits index.js, and stops at an exit code that is not expected.
set -eu

step() {
  expected=$1
  printf '\n== %s\n' "$2"
  shift 2
  code=0
  node_modules/.bin/pulumi-steady "$@" || code=$?
  test "$code" -eq "$expected"
}

step 2 "Apply, and record what does not settle" up --yes
cat steady.lock.json

step 3 "The pack now refuses those two values" check

sed -i.bak 's|^// require|require|' index.js
step 0 "With settle(), there is nothing to write" up --yes

vault write auth/ldap/groups/ops policies=intruder
step 2 "A real change to the same value still shows" check
