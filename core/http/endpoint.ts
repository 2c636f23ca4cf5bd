import { readFileSync } from "node:fs";
import { SteadyError } from "../errors";
import type { TlsOptions } from "./transport";
import { parseBaseUrl } from "./url";

/**
 * One spelling for a server's address: `https` unless it says otherwise, with no final slash.
 * @param apiSuffix the API's own path, which users often paste along with the address
 */
export function serverAddress(given: string, apiSuffix?: RegExp): string {
  const url = parseBaseUrl(/^[a-z][a-z\d+.-]*:\/\//i.test(given) ? given : `https://${given}`);
  const path = url.pathname.replace(/\/+$/, "");
  return url.origin + (apiSuffix ? path.replace(apiSuffix, "") : path);
}

/** The text of a file that a setting names. */
export function readSettingFile(setting: string, path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new SteadyError(`${setting}: cannot read ${path} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

/** @param caBundle PEM text, or the path of a file that holds it */
export function tlsOptions(verify: boolean | undefined, caBundle: string | undefined): TlsOptions {
  if (caBundle === undefined) return { verify };
  const ca = caBundle.includes("-----BEGIN") ? caBundle : readSettingFile("caBundle", caBundle);
  if (!ca.includes("CERTIFICATE-----")) throw new SteadyError("caBundle holds no PEM certificate.");
  return { verify, ca };
}

export function basicCredentials(user: string, password: string): string {
  return `Basic ${Buffer.from(`${user}:${password}`).toString("base64")}`;
}
