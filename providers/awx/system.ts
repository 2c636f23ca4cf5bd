import { defineSystem, type SettingValues, SteadyError, serverAddress, waysToSet } from "../../kit";
import type { AwxClient } from "./client";

const settings = {
  host: {
    doc: "The server's address. `https://` is assumed.",
    address: true,
    aliases: ["hostname"],
    env: ["CONTROLLER_HOST", "TOWER_HOST", "AAP_HOSTNAME", "AAP_HOST", "AWX_HOST", "AWX_HOSTNAME"],
  },
  token: {
    doc: "An OAuth token with write scope. It wins over a user name and password.",
    secret: true,
    login: "token",
    env: [
      "CONTROLLER_OAUTH_TOKEN",
      "CONTROLLER_TOKEN",
      "TOWER_OAUTH_TOKEN",
      "TOWER_TOKEN",
      "TOWER_AUTH_TOKEN",
      "AAP_TOKEN",
      "AWX_AUTH_TOKEN",
      "AWX_TOKEN",
    ],
  },
  username: {
    doc: "The user, for basic login.",
    login: "basic",
    env: ["CONTROLLER_USERNAME", "TOWER_USERNAME", "AAP_USERNAME", "AWX_USERNAME"],
  },
  password: {
    doc: "That user's password.",
    secret: true,
    login: "basic",
    env: ["CONTROLLER_PASSWORD", "TOWER_PASSWORD", "AAP_PASSWORD", "AWX_PASSWORD"],
  },
  verifySsl: {
    doc: "Whether the server's certificate is verified. True by default.",
    type: "boolean",
    aliases: ["!insecure"],
    env: [
      "CONTROLLER_VERIFY_SSL",
      "TOWER_VERIFY_SSL",
      "AAP_VALIDATE_CERTS",
      "!AAP_INSECURE_SKIP_VERIFY",
      "AWX_VERIFY_SSL",
    ],
  },
  caBundle: { doc: "Further certificates to trust, as PEM text or a file's path.", env: ["CONTROLLER_CA_BUNDLE"] },
  apiPrefix: {
    doc: "The path below which `v2/` lies, such as `/api/controller/`. By default the server is asked.",
    env: ["CONTROLLER_OPTIONAL_API_URLPATTERN_PREFIX"],
  },
  requestTimeout: {
    doc: "Seconds allowed for one request. 60 by default.",
    type: "number",
    env: ["CONTROLLER_REQUEST_TIMEOUT", "AAP_TIMEOUT"],
  },
} as const;

export type AwxSettings = SettingValues<typeof settings>;

const ways = (key: keyof AwxSettings): string => waysToSet({ name: "awx", settings }, key);

function server({ host }: AwxSettings): string {
  if (host === undefined) throw new SteadyError(`No AWX server is named. Set one with ${ways("host")}.`);
  return serverAddress(host, /\/api(\/controller)?(\/v2)?$/);
}

export const awxSystem = defineSystem({
  name: "awx",
  isBuiltIn: true,
  settings,
  server,
  requireLogin({ token, username, password }) {
    if (token !== undefined || (username !== undefined && password !== undefined)) return;
    if (username !== undefined) throw new SteadyError(`The AWX password is missing. Set it with ${ways("password")}.`);
    throw new SteadyError(
      `AWX credentials are missing. Set a token with ${ways("token")}; or a user name with ${ways("username")} and a password with ${ways("password")}.`,
    );
  },
  connect(values, env): AwxClient {
    const client = require("./client") as typeof import("./client");
    return new client.AwxClient(server(values), values, env);
  },
});
