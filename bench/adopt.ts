// `pulumi-steady adopt`, as a process of its own, on seeded servers and on a generated Terraform state.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox } from "../engine/sandbox";
import { OCI_IDS } from "../simulators";
import { runSteady } from "./command";
import type { Settings } from "./measure";
import { FORMATS, printHead, printLine } from "./report";
import { inTurns } from "./sampling";
import { startServer } from "./server";
import { numbered, type SystemName } from "./systems";

interface Source {
  title: string;
  system: SystemName;
  /** The section of a seed file, with `size` objects whose names are `named`. */
  seed?(size: number): object;
  /** In its place, a Terraform state's resource. */
  state?(size: number): object;
  filter?: string[];
}

const named = (index: number): string => `found-${index}`;
const parentOf = (index: number, each: number): string => `parent-${Math.floor(index / each)}`;
const parents = (size: number, each: number): string[] => numbered(Math.ceil(size / each), (at) => `parent-${at}`);

const SOURCES: Source[] = [
  {
    title: "`--from awx`, hosts, 50 to an inventory",
    system: "awx",
    seed: (size) => ({
      inventories: parents(size, 50),
      hosts: numbered(size, (at) => ({ name: named(at), inventory: parentOf(at, 50), variables: { rack: at } })),
    }),
  },
  {
    title: "`--from awx`, job templates, 50 to a project",
    system: "awx",
    seed: (size) => ({
      inventories: ["servers"],
      projects: parents(size, 50).map((name) => ({ name, scmType: "git", scmUrl: "https://git.example/site.git" })),
      jobTemplates: numbered(size, (at) => ({
        name: named(at),
        project: parentOf(at, 50),
        inventory: "servers",
        playbook: "site.yml",
      })),
    }),
  },
  {
    title: "`--from vcd`, VMs, 20 to a vApp",
    system: "vcd",
    seed: (size) => ({
      vapps: parents(size, 20),
      vms: numbered(size, (at) => ({ name: named(at), vapp: parentOf(at, 20), networks: [] })),
    }),
  },
  {
    title: "`--from vra`, deployments",
    system: "vra",
    seed: (size) => ({
      deployments: numbered(size, (at) => ({
        name: named(at),
        project: "Garden",
        catalogItem: "small-vm",
        inputs: { host: `web${at}` },
      })),
    }),
  },
  {
    title: "`--from oci`, instances",
    system: "oci",
    seed: (size) => ({ instances: numbered(size, named) }),
    filter: ["--compartment", OCI_IDS.compartment],
  },
  {
    title: "A Terraform state of AWX inventories",
    system: "awx",
    state: (size) => ({
      ...{ mode: "managed", type: "awx_inventory", name: "all", provider: "awx" },
      instances: numbered(size, (at) => ({
        index_key: at,
        attributes: { id: String(at + 1), name: named(at), organization_id: 1, variables: `rack: ${at}\n` },
      })),
    }),
  },
];

export async function timeAdopt(systems: SystemName[] | undefined, sizes: number[], settings: Settings): Promise<void> {
  printHead(["`adopt`", "Objects", "Time", "Requests", "Runs", "Cost of ten times the input"]);
  for (const { title, system, seed, state, filter = [] } of SOURCES.filter(
    (one) => systems?.includes(one.system) ?? true,
  )) {
    const times = new Map<number, number>();
    for (const size of sizes) {
      const server = await startServer(system, settings.latency, seed?.(size));
      const sandbox = await createSandbox({ env: server.simulator.env });
      try {
        if (state) sandbox.write("state.json", JSON.stringify({ version: 4, resources: [state(size)] }));
        const args = ["adopt", ...(state ? ["state.json"] : ["--from", system]), ...filter, "--force"];
        const [{ seconds, requests, runs }] = await inTurns(
          [() => server.time(() => runSteady(sandbox, args))],
          settings,
        );
        const declared = new Set(readFileSync(join(sandbox.dir, "index.ts"), "utf8").match(/ame: "found-\d+"/g));
        assert.equal(declared.size, size, `${title}: the program lacks some objects`);
        const tenth = times.set(size, seconds).get(size / 10);
        const growth = tenth ? `${(seconds / tenth).toFixed(1)}x` : "";
        printLine([
          title,
          FORMATS.requests(size),
          FORMATS.seconds(seconds),
          FORMATS.requests(requests),
          String(runs),
          growth,
        ]);
      } finally {
        await sandbox.dispose();
        await server.simulator.close();
      }
    }
  }
}
