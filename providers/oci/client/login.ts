import type { KeyObject } from "node:crypto";
import { createRequire } from "node:module";
import { join } from "node:path";
import { type Authenticator, lazy, readSettingFile, SteadyError } from "../../../kit";
import { fingerprintOf, parsePrivateKey, signRequest } from "./signature";

export type KeySource = ({ text: string } | { path: string }) & { passphrase?: string };

export type Login =
  | { kind: "apiKey"; tenancy: string; user: string; fingerprint?: string; key: KeySource }
  | { kind: "securityToken"; tokenFile: string; key: KeySource }
  | { kind: "signer"; module: string };

/** What a signer module gives: the `RequestSigner` of oci-common. It adds its headers to `headers`. */
export interface RequestSigner {
  signHttpRequest(request: { method: string; uri: string; headers: Headers; body?: string }): unknown;
}

export interface OciAuthenticator extends Authenticator {
  /** A likely cause of a 401. */
  readonly doubt?: string;
}

export function authenticatorFor(login: Login): OciAuthenticator {
  if (login.kind === "signer") return moduleSigner(login.module);
  if (login.kind === "securityToken") return sessionSigner(login.tokenFile, login.key);
  const key = loadKey(login.key);
  const actual = fingerprintOf(key);
  const fingerprint = login.fingerprint?.toLowerCase() ?? actual;
  return {
    headers: (request) => signRequest(request, `${login.tenancy}/${login.user}/${fingerprint}`, key),
    doubt: fingerprint === actual ? undefined : `The fingerprint given is not the private key's, which is ${actual}.`,
  };
}

function loadKey(source: KeySource): KeyObject {
  if ("text" in source) return parsePrivateKey("privateKey", source.text, source.passphrase);
  const text = readSettingFile("privateKeyPath", source.path);
  return parsePrivateKey(`The key in ${source.path}`, text, source.passphrase);
}

/** A token lasts an hour at most and is renewed from outside, perhaps with a new key, so each request looks at it. */
function sessionSigner(tokenFile: string, source: KeySource): OciAuthenticator {
  let session: { keyId: string; key: KeyObject } | undefined;
  function current(): NonNullable<typeof session> {
    const token = readSettingFile("securityTokenFile", tokenFile).trim();
    // The file is empty for a moment while it is rewritten.
    if (token === "" && session) return session;
    if (!/^[^\s"]+$/.test(token)) throw new SteadyError(`securityTokenFile: ${tokenFile} does not hold a token.`);
    if (session?.keyId !== `ST$${token}`) session = { keyId: `ST$${token}`, key: loadKey(source) };
    return session;
  }
  return {
    async headers(request) {
      const { keyId, key } = current();
      return signRequest(request, keyId, key);
    },
    renew: async ({ status }, sent) => status === 401 && !sent.authorization?.includes(`"${current().keyId}"`),
    doubt: "If the session has expired, run `oci session refresh` or `oci session authenticate`.",
  };
}

async function loadSigner(name: string): Promise<RequestSigner> {
  const loaded = createRequire(join(process.cwd(), "/"))(name);
  const exported = loaded?.default ?? loaded;
  const signer = await (typeof exported === "function" ? exported() : exported);
  if (typeof signer?.signHttpRequest === "function") return signer;
  throw new Error("it must export an object with signHttpRequest, or a function that returns one.");
}

function moduleSigner(name: string): OciAuthenticator {
  const signer = lazy(() => loadSigner(name));
  return {
    async headers({ method, url, headers: given, body }) {
      const headers = new Headers(given);
      try {
        await (await signer()).signHttpRequest({ method, uri: url.href, headers, body: body?.toString() });
        if (!headers.has("authorization")) throw new Error("it set no authorization header.");
      } catch (error) {
        const [reason] = String((error as Error | undefined)?.message ?? error).split("\n");
        throw new SteadyError(`The signer module ${name} failed: ${reason}`);
      }
      return Object.fromEntries(headers);
    },
  };
}
