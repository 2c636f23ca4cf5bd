import { createHash, type KeyObject, verify } from "node:crypto";

export interface SignedRequest {
  method: string;
  /** Path and query as sent. */
  target: string;
  headers: Headers;
  /** Left out, the signed digest is not compared with a body. */
  body?: Buffer;
}

const MAX_SKEW_MS = 5 * 60_000;
const ALWAYS_SIGNED = ["(request-target)", "host"];
const SIGNED_WITH_BODY = ["content-length", "content-type", "x-content-sha256"];

/** Why the request is not authentic, or undefined when it is. It follows the header list that the client sent. */
export function signatureFault(
  { method, target, headers, body }: SignedRequest,
  keyOf: (keyId: string) => KeyObject | undefined,
  now: number,
): string | undefined {
  const authorization = headers.get("authorization") ?? "";
  if (!/^signature /i.test(authorization)) return "the request is not signed";
  const parameters = new Map(
    [...authorization.matchAll(/\b(\w+)="([^"]*)"/g)].map(([, name = "", value = ""]) => [name.toLowerCase(), value]),
  );
  if (parameters.get("algorithm")?.toLowerCase() !== "rsa-sha256") return "the algorithm is not rsa-sha256";
  if ((parameters.get("version") ?? "1") !== "1") return "the signature version is not 1";
  const key = keyOf(parameters.get("keyid") ?? "");
  if (!key) return "the key or token is unknown or expired";

  const names = (parameters.get("headers") ?? "").toLowerCase().split(" ");
  const dateName = names.includes("x-date") ? "x-date" : "date";
  const hasBody = ["POST", "PUT", "PATCH"].includes(method);
  const unsigned = [dateName, ...ALWAYS_SIGNED, ...(hasBody ? SIGNED_WITH_BODY : [])].find((n) => !names.includes(n));
  if (unsigned) return `${unsigned} is not signed`;

  const sent = new Map([...headers, ["(request-target)", `${method.toLowerCase()} ${target}`]]);
  const missing = names.find((name) => !sent.has(name));
  if (missing !== undefined) return `${missing} is signed but was not sent`;
  if (!(Math.abs(Date.parse(sent.get(dateName) ?? "") - now) <= MAX_SKEW_MS)) {
    return "the date is not within 5 minutes of the server's clock";
  }
  if (hasBody && body && sent.get("x-content-sha256") !== createHash("sha256").update(body).digest("base64")) {
    return "x-content-sha256 does not match the body";
  }
  const text = Buffer.from(names.map((name) => `${name}: ${sent.get(name)}`).join("\n"));
  const signature = Buffer.from(parameters.get("signature") ?? "", "base64");
  return verify("sha256", text, key, signature) ? undefined : "the signature does not match";
}
