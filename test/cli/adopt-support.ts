import { readFileSync } from "node:fs";
import { join } from "node:path";
import { planFor } from "../../cli/adopt/plan";
import { programFor } from "../../cli/adopt/program";
import { reportFor } from "../../cli/adopt/report";
import { readState } from "../../cli/adopt/state";
import { definitions } from "../../providers";

export const fixturePath = (name) => join(__dirname, "../data/adopt", name);
export const fixture = (name) => readFileSync(fixturePath(name), "utf8");

/** Makes the instances that oci.tfstate describes. */
export const launchRecorded = (sim) =>
  JSON.parse(fixture("oci.launches.json")).map((body) => sim.oci.addInstance(body));

export const USER_DATA = Buffer.from("#!/bin/sh\necho hi\n").toString("base64");

export const tfstate = (...resources) => ({ version: 4, terraform_version: "1.11.5", resources });

export const managed = (type, name, attributes, instance = {}, resource = {}) => ({
  mode: "managed",
  type,
  name,
  provider: 'provider["example"]',
  instances: [{ attributes, ...instance }],
  ...resource,
});

export const stackExport = (...resources) => ({ version: 3, deployment: { resources } });

export const bridged = (type, name, id, inputs, more = {}) => ({
  urn: `urn:pulumi:dev::old::${type}::${name}`,
  custom: true,
  type,
  id,
  inputs,
  ...more,
});

export const pulumiSecret = (content) => ({
  "4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270",
  ...content,
});

/** Adopts a state, and runs the program against classes that record what it declares. */
export function adopted(state, secrets = {}) {
  const plan = planFor(readState(Buffer.from(typeof state === "string" ? state : JSON.stringify(state))));
  const { text, secrets: keys } = programFor(plan);
  const declared: Record<string, { token; args; options }> = {};
  const systems = {};
  for (const token of Object.keys(definitions)) {
    const [system, type] = token.split(":");
    systems[system] ??= {};
    systems[system][type] = class {
      id;
      constructor(name, args, options) {
        declared[name] = { token, args, options };
        this.id = options.import;
      }
    };
  }
  class Config {
    requireSecret = (key) => secrets[key] ?? `<${key}>`;
    requireSecretObject = this.requireSecret;
    require = this.requireSecret;
    requireSecretBoolean = this.requireSecret;
  }
  const script = text.replace(/^import .*$/gm, "").replaceAll("<any>(", "(");
  new Function("pulumi", ...Object.keys(systems), script)({ Config }, ...Object.values(systems));
  return { plan, text, declared, keys, report: reportFor(plan, keys, "index.ts") };
}

export const attribute = (value) => ({ type: "get_attr", value });
