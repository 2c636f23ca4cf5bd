import { defineSystem, type SettingValues, SteadyError, serverAddress, waysToSet } from "../../kit";
import type { VcdClient } from "./client/client";
import type { Login } from "./client/login";

const settings = {
  url: { doc: "The server's address, with or without `/api`. `https://` is assumed.", address: true, env: ["VCD_URL"] },
  org: { doc: "The organization of resources that name none.", env: ["VCD_ORG"] },
  sysorg: { doc: "The organization to log in to, such as `System`. By default `org`.", env: ["VCD_SYS_ORG"] },
  vdc: { doc: "The VDC of resources that name none.", env: ["VCD_VDC"] },
  serviceAccountTokenFile: {
    doc: "A service account's token file. It is rewritten at each login, so its directory must be writable.",
    login: "service account",
    env: ["VCD_SA_TOKEN_FILE"],
  },
  apiTokenFile: {
    doc: "A JSON file whose `refresh_token` is an API token.",
    login: "API token file",
    env: ["VCD_API_TOKEN_FILE"],
  },
  apiToken: { doc: "An API token.", secret: true, login: "API token", env: ["VCD_API_TOKEN"] },
  token: { doc: "A bearer token. It cannot be renewed.", secret: true, login: "bearer", env: ["VCD_TOKEN"] },
  user: { doc: "The user, for password login.", login: "password", env: ["VCD_USER"] },
  password: { doc: "That user's password.", secret: true, login: "password", env: ["VCD_PASSWORD"] },
  authType: {
    doc:
      "The login to use: `service_account_token_file`, `api_token_file`, `api_token` or `token`. " +
      "The default, `integrated`, takes the first of these that is set, and otherwise the password.",
    env: ["VCD_AUTH_TYPE"],
  },
  allowUnverifiedSsl: {
    doc: "Whether to accept any certificate. False by default.",
    type: "boolean",
    env: ["VCD_ALLOW_UNVERIFIED_SSL"],
  },
  caBundle: { doc: "Further certificates to trust, as PEM text or a file's path.", env: ["VCD_CA_BUNDLE"] },
  importSeparator: {
    doc: "What separates the names in an import id. `.` by default.",
    env: ["VCD_IMPORT_SEPARATOR"],
  },
} as const;

export type VcdSettings = SettingValues<typeof settings>;

/** Each `authType` with its setting, best first. */
const TOKEN_LOGINS = [
  ["service_account_token_file", "serviceAccountTokenFile"],
  ["api_token_file", "apiTokenFile"],
  ["api_token", "apiToken"],
  ["token", "token"],
] as const;

const ways = (key: keyof VcdSettings): string => waysToSet({ name: "vcd", settings }, key);

/** Users paste the API's address, or the portal's. */
export const vcdAddress = (url: string): string => serverAddress(url, /\/(api|provider|tenant\/.+)$/);

function server({ url }: VcdSettings): string {
  if (url === undefined) throw new SteadyError(`No Cloud Director server is named. Set one with ${ways("url")}.`);
  return vcdAddress(url);
}

export function loginOf(values: VcdSettings): Login {
  const authType = values.authType?.toLowerCase() ?? "integrated";
  if (authType === "saml_adfs") {
    throw new SteadyError(
      `authType: SAML login is not supported. Create an API token in the portal, set it with ${ways("apiToken")}, and unset authType.`,
    );
  }
  const chosen = TOKEN_LOGINS.find(([type]) => type === authType);
  if (!chosen && authType !== "integrated") {
    throw new SteadyError(`authType must be one of integrated, ${TOKEN_LOGINS.map(([type]) => type).join(", ")}.`);
  }
  const org = values.sysorg ?? values.org;
  if (org === undefined) throw new SteadyError(`No Cloud Director organization is named. Set one with ${ways("org")}.`);

  const [, kind] = chosen ?? TOKEN_LOGINS.find(([, key]) => values[key] !== undefined) ?? [];
  if (kind) {
    const value = values[kind];
    if (value === undefined) throw new SteadyError(`authType is ${authType}, so set ${kind} with ${ways(kind)}.`);
    return { kind, org, value: value.trim() };
  }
  const { user, password } = values;
  if (user === undefined) {
    throw new SteadyError(
      `Cloud Director credentials are missing. Set an API token with ${ways("apiToken")}; or a user with ${ways("user")} and a password with ${ways("password")}.`,
    );
  }
  if (password === undefined) {
    throw new SteadyError(`The Cloud Director password is missing. Set it with ${ways("password")}.`);
  }
  return { kind: "password", org, user, password };
}

export const vcdSystem = defineSystem({
  name: "vcd",
  isBuiltIn: true,
  settings,
  server,
  requireLogin: loginOf,
  connect(values, env, _, lookups): VcdClient {
    const client = require("./client/client") as typeof import("./client/client");
    const login = loginOf(values);
    const { org = login.org, vdc, allowUnverifiedSsl, caBundle, importSeparator } = values;
    const verify = !allowUnverifiedSsl;
    return new client.VcdClient(
      { server: server(values), login, org, vdc, verify, caBundle, importSeparator, env },
      lookups,
    );
  },
});
