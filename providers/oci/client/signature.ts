import { createHash, createPrivateKey, createPublicKey, type KeyObject, sign } from "node:crypto";
import { promisify } from "node:util";
import { type OutgoingRequest, SteadyError } from "../../../kit";

type HeaderValues = Record<string, string>;

const WITH_BODY = ["POST", "PUT", "PATCH"];

/** The headers that a signature covers, in order. Those of a body are signed even when there is none. */
export function coveredHeaders({ method, url, headers, body }: OutgoingRequest, date: string): HeaderValues {
  const always = { date, "(request-target)": `${method.toLowerCase()} ${url.pathname}${url.search}`, host: url.host };
  if (!WITH_BODY.includes(method)) return always;
  return {
    ...always,
    "content-length": String(body?.length ?? 0),
    "content-type": headers["content-type"] ?? "application/json",
    "x-content-sha256": createHash("sha256")
      .update(body ?? "")
      .digest("base64"),
  };
}

export function signingText(covered: HeaderValues): string {
  return Object.entries(covered)
    .map(([name, value]) => `${name}: ${value}`)
    .join("\n");
}

/** The headers to add to a request, `authorization` among them. RSA is slow, so it runs on the thread pool. */
export async function signRequest(request: OutgoingRequest, keyId: string, key: KeyObject): Promise<HeaderValues> {
  const covered = coveredHeaders(request, new Date().toUTCString());
  const signature = (await promisify(sign)("sha256", Buffer.from(signingText(covered)), key)).toString("base64");
  const names = Object.keys(covered).join(" ");
  const { "(request-target)": _target, ...headers } = covered;
  return {
    ...headers,
    authorization: `Signature version="1",keyId="${keyId}",algorithm="rsa-sha256",headers="${names}",signature="${signature}"`,
  };
}

export function fingerprintOf(key: KeyObject): string {
  const der = (key.type === "public" ? key : createPublicKey(key)).export({ type: "spki", format: "der" });
  return createHash("md5")
    .update(der)
    .digest("hex")
    .replace(/..(?!$)/g, "$&:");
}

/** @param source names the key in messages, which never quote it */
export function parsePrivateKey(source: string, text: string, passphrase: string | undefined): KeyObject {
  // CI variables hold line breaks as `\n`, and YAML indents.
  const pem = text.replace(/(\\r)?\\n/g, "\n").replace(/^[ \t]+/gm, "");
  let key: KeyObject;
  try {
    // Without a passphrase OpenSSL may ask for one at the terminal.
    key = createPrivateKey({ key: pem, passphrase: passphrase ?? "" });
  } catch {
    throw new SteadyError(`${source} ${whyUnreadable(pem, passphrase)}`);
  }
  if (key.asymmetricKeyType !== "rsa") throw new SteadyError(`${source} is not an RSA key, which OCI requires.`);
  return key;
}

function whyUnreadable(pem: string, passphrase: string | undefined): string {
  if (pem.includes("PUBLIC KEY-----")) return "is a public key. Give the private one.";
  if (!pem.includes("ENCRYPTED")) return "is not an RSA private key in PEM form.";
  return passphrase === undefined
    ? "is encrypted. Give its passphrase as oci:privateKeyPassword, or as pass_phrase in the profile."
    : "cannot be decrypted with the passphrase given.";
}
