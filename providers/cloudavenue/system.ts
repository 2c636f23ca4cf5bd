import { defineSystem, type SettingValues, SteadyError, waysToSet } from "../../kit";
import type { VcdClient } from "../vcd/client/client";
import type { Login } from "../vcd/client/login";
import { vcdAddress } from "../vcd/system";
import { consoleOf } from "./consoles";

const settings = {
  org: {
    doc: "The organization, such as `cav01ev01ocb0001234`. Its name picks the console.",
    address: true,
    env: ["CLOUDAVENUE_ORG"],
  },
  user: { doc: "The user.", aliases: ["username"], env: ["CLOUDAVENUE_USERNAME", "CLOUDAVENUE_USER"] },
  password: { doc: "That user's password.", secret: true, env: ["CLOUDAVENUE_PASSWORD"] },
  vdc: { doc: "The VDC of resources that name none.", env: ["CLOUDAVENUE_VDC"] },
  url: {
    doc: "The console's address, in place of the one that the organization's name picks.",
    address: true,
    env: ["CLOUDAVENUE_URL"],
  },
  caBundle: { doc: "Further certificates to trust, as PEM text or a file's path.", env: ["CLOUDAVENUE_CA_BUNDLE"] },
} as const;

export type CloudAvenueSettings = SettingValues<typeof settings>;

const ways = (key: keyof CloudAvenueSettings): string => waysToSet({ name: "cloudavenue", settings }, key);

function required(values: CloudAvenueSettings, key: keyof CloudAvenueSettings): string {
  const value = values[key];
  if (value === undefined) throw new SteadyError(`The Cloud Avenue ${key} is missing. Set it with ${ways(key)}.`);
  return value;
}

function server(values: CloudAvenueSettings): string {
  if (values.url !== undefined) return vcdAddress(values.url);
  const org = required(values, "org");
  const address = consoleOf(org);
  if (address !== undefined) return address;
  throw new SteadyError(
    `org: no Cloud Avenue console is known for "${org}". Names are in lower case, like cav01ev01ocb0001234. ` +
      `If the name is right, give its console with ${ways("url")}.`,
  );
}

const loginOf = (values: CloudAvenueSettings): Login => ({
  kind: "password",
  org: required(values, "org"),
  user: required(values, "user"),
  password: required(values, "password"),
});

export const cloudAvenueSystem = defineSystem({
  name: "cloudavenue",
  isBuiltIn: true,
  settings,
  server,
  requireLogin: loginOf,
  connect(values, env, _, lookups): VcdClient {
    const client = require("../vcd/client/client") as typeof import("../vcd/client/client");
    const login = loginOf(values);
    const { vdc, caBundle } = values;
    return new client.VcdClient({ server: server(values), login, org: login.org, vdc, caBundle, env }, lookups);
  },
});
