import type { Names } from "./names";

export const vault: Names = {
  package: "vault",
  starts: {
    "pkiSecret/": "pki",
    "tokenauth/": "token",
  },
};
