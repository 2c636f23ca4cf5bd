import type { Names } from "./names";

export const vault: Names = { package: "vault", prefixes: { pkiSecret: "pki", tokenauth: "token" } };
