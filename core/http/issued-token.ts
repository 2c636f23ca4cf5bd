import { RequestError } from "./errors";

/** The token in a login's answer. An answer without one comes from another service, so `address` names what to check. */
export function issuedToken(token: unknown, address: string): string {
  if (typeof token === "string" && token !== "") return token;
  throw new RequestError(`The server accepted the login, but gave no token. Check ${address}.`, false);
}
