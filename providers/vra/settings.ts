import { type SettingValues, SteadyError, serverAddress, waysToSet } from "../../kit";

export const settings = {
  url: { doc: "The server's address. `https://` is assumed.", address: true, env: ["VRA_URL"] },
  organization: { doc: "The organization to log in to, on VCF Automation 9.", env: ["VCFA_ORGANIZATION"] },
  accessToken: {
    doc: "A bearer token. It cannot be renewed.",
    secret: true,
    login: "access token",
    env: ["VRA_ACCESS_TOKEN"],
  },
  serviceAccountTokenFile: {
    doc: "A service account's token file. It is rewritten at each login, so its directory must be writable.",
    login: "service account",
    env: ["VRA_SERVICE_ACCOUNT_TOKEN_FILE"],
  },
  refreshToken: {
    doc: "A refresh token, which VCF Automation 9 calls an API token.",
    secret: true,
    login: "refresh token",
    env: ["VRA_REFRESH_TOKEN"],
  },
  username: { doc: "The user, for password login.", login: "password", env: ["VRA_USERNAME"] },
  password: { doc: "That user's password.", secret: true, login: "password", env: ["VRA_PASSWORD"] },
  domain: { doc: "That user's identity domain, on Aria Automation 8.", env: ["VRA_DOMAIN"] },
  insecure: {
    doc: "Whether to accept any certificate. False by default.",
    type: "boolean",
    env: ["VRA_INSECURE", "VRA7_INSECURE"],
  },
  caBundle: { doc: "Further certificates to trust, as PEM text or a file's path.", env: ["VRA_CA_BUNDLE"] },
  apiTimeout: { doc: "Seconds allowed for one request. 60 by default.", type: "number", env: ["VRA_API_TIMEOUT"] },
} as const;

export type VraSettings = SettingValues<typeof settings>;

/** Best first. */
const TOKEN_LOGINS = ["accessToken", "serviceAccountTokenFile", "refreshToken"] as const;

export const ways = (key: keyof VraSettings): string => waysToSet({ name: "vra", settings }, key);

export function server({ url }: VraSettings): string {
  if (url === undefined) throw new SteadyError(`No Aria Automation server is named. Set one with ${ways("url")}.`);
  // Users paste the portal's address.
  return serverAddress(url, /\/(automation|automation-ui|tenant\/.+)$/);
}

/** The way to log in, named by the setting that holds its secret. */
export function loginOf(values: VraSettings): { kind: (typeof TOKEN_LOGINS)[number] | "password"; value: string } {
  const { username, password } = values;
  for (const kind of TOKEN_LOGINS) {
    const value = values[kind];
    if (value !== undefined) return { kind, value: value.trim() };
  }
  if (username === undefined) {
    throw new SteadyError(
      `Aria Automation credentials are missing. Set a refresh token with ${ways("refreshToken")}; or a user with ${ways("username")} and a password with ${ways("password")}.`,
    );
  }
  if (password === undefined) {
    throw new SteadyError(`The Aria Automation password is missing. Set it with ${ways("password")}.`);
  }
  return { kind: "password", value: password };
}
