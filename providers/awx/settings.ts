import type { SettingValues } from "../../kit";

export const settings = {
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
