import { createHash, createPublicKey, generateKeyPairSync, type KeyObject, randomUUID } from "node:crypto";
import { OCI_IDS } from "./catalog";

let sharedKey: string | undefined;

/** The user's private key as PEM. Making one is slow, so the simulators of a process share it. */
export function userKey(): string {
  sharedKey ??= generateKeyPairSync("rsa", { modulusLength: 2048 })
    .privateKey.export({ type: "pkcs8", format: "pem" })
    .toString();
  return sharedKey;
}

export function fingerprintOf(pem: string): string {
  const der = createPublicKey(pem).export({ type: "spki", format: "der" });
  return createHash("md5")
    .update(der)
    .digest("hex")
    .replace(/(..)(?!$)/g, "$1:");
}

/** The API keys and security tokens that the server accepts. */
export class Accounts {
  private readonly apiKeys = new Map<string, KeyObject>();
  private readonly tokens = new Map<string, KeyObject>();

  constructor() {
    this.addKey(userKey());
  }

  addKey(pem: string): string {
    const fingerprint = fingerprintOf(pem);
    this.apiKeys.set(`${OCI_IDS.tenancy}/${OCI_IDS.user}/${fingerprint}`, createPublicKey(pem));
    return fingerprint;
  }

  issueToken(pem = userKey()): string {
    const claims = { sub: OCI_IDS.user, tenant: OCI_IDS.tenancy, exp: Math.floor(Date.now() / 1000) + 3600 };
    const token = [{ alg: "RS256" }, claims, randomUUID()]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    this.tokens.set(`ST$${token}`, createPublicKey(pem));
    return token;
  }

  expireTokens(): void {
    this.tokens.clear();
  }

  keyOf(keyId: string): KeyObject | undefined {
    return this.apiKeys.get(keyId) ?? this.tokens.get(keyId);
  }
}
