// The classes that the main table lacks, each beside `awx.Inventory`. They run in this process, under `TestStack`: the
// real CLI would make the same requests, and add the same time to every class.
import assert from "node:assert/strict";
import { awx, cloudavenue, vcd } from "../index";
import { TestStack } from "../testing";
import type { Defined } from "../testing/stack/types";
import type { Settings } from "./measure";
import { FORMATS, printHead, printLine } from "./report";
import { startServer } from "./server";
import { numbered, type SystemName } from "./systems";

interface Subject {
  system: SystemName;
  resource: Defined & { definition: { token: string } };
  args(name: string): object;
  /** The section of a seed file, with what resources of these names refer to. */
  seed?(names: string[]): object;
}

const git = { scmType: "git", scmUrl: "https://git.example/site.git" };
const inDefault = (name: string): object => ({ name, organization: "Default", description: `About ${name}` });

const cloudDirector = (system: "vcd" | "cloudavenue", network: string): Subject[] => {
  const { Vapp, VappOrgNetwork, IndependentDisk } = { vcd, cloudavenue }[system];
  return [
    { system, resource: Vapp, args: (name) => ({ name, description: `About ${name}` }) },
    {
      system,
      resource: VappOrgNetwork,
      args: (vappName) => ({ vappName, [network]: "lan" }),
      seed: (names) => ({ vapps: names.map((name) => ({ name, networks: [] })) }),
    },
    { system, resource: IndependentDisk, args: (name) => ({ name, sizeInMb: 16 }) },
  ];
};

const SUBJECTS: Subject[] = [
  { system: "awx", resource: awx.Inventory, args: inDefault },
  { system: "awx", resource: awx.Organization, args: (name) => ({ name, maxHosts: 50 }) },
  {
    system: "awx",
    resource: awx.Credential,
    args: (name) => ({
      ...inDefault(name),
      credentialType: "Machine",
      inputs: { username: "deploy", password: `secret of ${name}` },
    }),
  },
  { system: "awx", resource: awx.Project, args: (name) => ({ ...inDefault(name), ...git }) },
  {
    system: "awx",
    resource: awx.JobTemplate,
    args: (name) => ({
      name,
      project: "site",
      playbook: "site.yml",
      inventory: "servers",
      credentials: ["login"],
      labels: ["nightly"],
    }),
    seed: () => ({
      inventories: ["servers"],
      projects: [{ name: "site", ...git }],
      credentials: [{ name: "login", credentialType: "Machine" }],
    }),
  },
  ...cloudDirector("vcd", "orgNetworkName"),
  ...cloudDirector("cloudavenue", "networkName"),
];

async function measure(
  { system, resource, args, seed }: Subject,
  size: number,
  latency: number,
): Promise<Record<"created" | "seconds" | "requests", number>> {
  const names = numbered(size, (index) => `ours-${index}`);
  const server = await startServer(system, latency, seed?.(names));
  try {
    const stack = new TestStack(server.simulator);
    for (const name of names) stack.declare(name, resource, args(name));
    const { changes } = await stack.up();
    assert.equal(Object.keys(changes).length, size, "up did not create every resource");
    return { created: server.simulator.requests().length, ...(await server.time(() => stack.assertSettled())) };
  } finally {
    await server.simulator.close();
  }
}

/** Cloud Avenue's classes share their code with Cloud Director's, so they run only when they are asked for. */
export async function timeClasses(
  systems: SystemName[] = ["awx", "vcd"],
  sizes: number[],
  { latency }: Settings,
): Promise<void> {
  printHead([
    "Class",
    "Resources",
    "Requests to create each",
    "Refreshing preview",
    "Its requests",
    "Time / `awx.Inventory`",
  ]);
  const subjects = SUBJECTS.filter(({ system }, at) => at === 0 || systems.includes(system));
  // The first command of a class would also load its code.
  for (const subject of subjects) await measure(subject, 1, 0);
  for (const size of sizes) {
    let reference: number | undefined;
    for (const subject of subjects) {
      const { created, seconds, requests } = await measure(subject, size, latency);
      reference ??= seconds;
      const title = `\`${subject.resource.definition.token.replace(":", ".")}\``;
      const ratio = (seconds / reference).toFixed(1);
      printLine([
        title,
        FORMATS.requests(size),
        (created / size).toFixed(1),
        FORMATS.seconds(seconds),
        FORMATS.requests(requests),
        ratio,
      ]);
    }
  }
}
