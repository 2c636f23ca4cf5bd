// Records test/data/state/<version>: the state that this release writes through the real CLI, its program, and the
// requests that built the objects. Run it once for each release. test/engine/upgrade.test.ts reads every such folder.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createSandbox } from "../../engine/sandbox";
import { readResources } from "../../engine/state";
import { version } from "../../package.json";
import { simulators, startSimulator } from "../../simulators";
import type { ServiceEnv, SimulatorDefinition } from "../../simulators/harness";
import { type AnySimulator, FIRST_PORT, FIXTURES, randomIds, reservePorts, type Write } from "./fixture";

const LOGIN = /sessions|token|login/;
const KEPT_HEADERS = ["accept", "content-type"];

/** The engine's records of where a resource was declared, which hold this machine's paths. */
const POSITIONS = ["sourcePosition", "stackTrace"];

/** Their outputs, such as a vApp's status, change when the VMs are made after them. */
const CHANGED_BY_VMS = ["app", "backend", "uploads"];

/** The same simulator, which also adds each write that it accepts to `writes`. */
function recording(definition: SimulatorDefinition, writes: Write[]): SimulatorDefinition {
  return {
    ...definition,
    async create(context) {
      const service = await definition.create(context);
      const fetch: typeof service.fetch = async (request, env) => {
        const response = await service.fetch(request, env);
        const { method, target, body } = (env as ServiceEnv["Bindings"]).raw;
        if (response.ok && method !== "GET" && !LOGIN.test(target)) {
          const headers = Object.fromEntries([...request.headers].filter(([name]) => KEPT_HEADERS.includes(name)));
          writes.push({ method, path: target, headers, body: body.toString() });
        }
        return response;
      };
      return { ...service, fetch };
    },
  };
}

async function main(): Promise<void> {
  const folder = join(FIXTURES, version);
  if (existsSync(folder))
    throw new Error(`test/data/state/${version} exists. Raise the version, or remove the folder.`);
  const program = readFileSync(join(__dirname, "program.cjs"), "utf8");
  const freePorts = await reservePorts();
  const sandbox = await createSandbox();
  const servers: { system: string; sim: AnySimulator; writes: Write[] }[] = [];
  try {
    for (const [system, definition] of Object.entries(simulators)) {
      const writes: Write[] = [];
      const sim = await startSimulator(recording(definition, writes), { port: FIRST_PORT + servers.length });
      servers.push({ system, sim, writes });
      Object.assign(sandbox.env, sim.env);
      if (system !== "awx") continue;
      await sim.call("POST", "projects/", { name: "playbooks", scm_type: "git", scm_url: "https://git.example/a" });
      sim.inject({ method: "POST", path: "inventories/3/instance_groups/", fault: { status: 400 } });
    }
    sandbox.write("index.js", program);
    const { output } = await sandbox.run(["up"]);
    const failed = readResources(sandbox.stateFile).filter(({ initErrors }) => initErrors?.length);
    assert.equal(failed.map(({ name }) => name).join(), "unfinished", output);
    await sandbox.runOk(["refresh", ...CHANGED_BY_VMS.flatMap((name) => ["--target", `**::${name}`])]);

    const state = JSON.parse(readFileSync(sandbox.stateFile, "utf8"));
    for (const resource of state.checkpoint.latest.resources) for (const key of POSITIONS) delete resource[key];
    const recordings = servers.map(({ system, sim, writes }) => [
      system,
      { port: Number(new URL(sim.url).port), ids: randomIds(sim), writes },
    ]);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, "index.js"), program);
    writeFileSync(join(folder, "state.json"), `${JSON.stringify(state, null, 2)}\n`);
    writeFileSync(join(folder, "servers.json"), `${JSON.stringify(Object.fromEntries(recordings), null, 2)}\n`);
    console.log(`Recorded test/data/state/${version}`);
  } finally {
    await sandbox.dispose();
    await Promise.all(servers.map(({ sim }) => sim.close()));
    await freePorts();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
