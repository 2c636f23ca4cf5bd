import { defineSystem, SteadyError, serverAddress, waysToSet } from "../../kit";
import type { AwxClient } from "./client";
import { type AwxSettings, settings } from "./settings";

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
  connect(values, env, _, lookups): AwxClient {
    const client = require("./client") as typeof import("./client");
    return new client.AwxClient(server(values), values, env, lookups);
  },
});
