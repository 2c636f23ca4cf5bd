import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as library from "../../index";
import { version } from "../../package.json";
import { FIXTURES, replay, reservePorts } from "../../scripts/record-state/fixture";
import { simulators, startSimulator } from "../../simulators";
import { idOf, opsOf, urnOf, writesDuring } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

const SECRET = "kept-secret";
const fileOf = (release, name) => readFileSync(join(FIXTURES, release, name), "utf8");

const TIME = /^\d{4}-\d\d-\d\dT/;

/** Every value in `old` is still there. A later release may add outputs, and make more of them secret; times are new. */
function assertKept(now, old, path) {
  if (old?.ciphertext) return assert.ok(now?.plaintext, `${path} should stay secret`);
  if (now?.plaintext) return assertKept(JSON.parse(now.plaintext), old, path);
  if (typeof old === "string" && TIME.test(old)) return assert.match(now, TIME, path);
  if (typeof old !== "object" || old === null) return assert.equal(now, old, path);
  for (const [key, value] of Object.entries(old)) {
    if (!key.startsWith("__")) assertKept(now?.[key], value, `${path}.${key}`);
  }
}

const AWX_KINDS = "organization credential project job_template inventory inventory_source group host".split(" ");

/** The names of what a server holds, of every kind that a resource makes. */
const namesIn = ({ awx, vcd, vra, oci }) =>
  [
    awx ? AWX_KINDS.flatMap((kind) => awx.rows(kind)) : [],
    vcd ? [vcd.vms(), vcd.vapps(), vcd.vappNetworks(), vcd.disks()].flat() : [],
    vra?.deployments() ?? [],
    oci?.instances() ?? [],
  ]
    .flat()
    .map(({ name, displayName }) => name ?? displayName);

/** What was there before the program ran. */
const SEEDED_VDC = ["shop", "lan", "backup", "private", "data"];
const SEEDED = { awx: ["Default", "playbooks"], vcd: SEEDED_VDC, cloudavenue: SEEDED_VDC, vra: [], oci: [] };

describe("state that a release wrote", () => {
  it("is recorded for this release, with every resource: npm run record-state", () => {
    const { resources } = JSON.parse(fileOf(version, "state.json")).checkpoint.latest;
    const recorded = new Set(resources.filter(({ outputs }) => outputs?.__steady).map(({ type }) => type));
    const classes = Object.values(library)
      .flatMap((system) => Object.values(system))
      .filter((each) => typeof each?.get === "function");
    assert.equal(recorded.size, new Set(classes).size);
  });

  for (const release of readdirSync(FIXTURES)) {
    describe(release, function () {
      this.timeout(ENGINE_TIMEOUT);
      const sims = {};
      let freePorts: () => Promise<void>;
      let stack: Awaited<ReturnType<typeof createStack>>;

      before(async () => {
        stack = await createStack();
        freePorts = await reservePorts();
        for (const [system, recording] of Object.entries(JSON.parse(fileOf(release, "servers.json")))) {
          sims[system] = await startSimulator(simulators[system], { port: recording.port });
          await replay(sims[system], recording);
          Object.assign(stack.env, sims[system].env);
        }
        stack.write("index.js", fileOf(release, "index.js"));
        writeFileSync(stack.stateFile, fileOf(release, "state.json"));
      });
      after(async () => {
        await stack.dispose();
        await Promise.all(Object.values(sims).map((sim) => sim.close()));
        await freePorts();
      });

      it("refreshes, previews empty, shows drift and is destroyed @both", async () => {
        const recorded = stack.state();
        const results = [];
        const look = async () => {
          results.push(await stack.ok.preview("--expect-no-changes", "--exclude", urnOf(stack, "unfinished")));
          results.push(await stack.ok.refresh());
          const { resources } = JSON.parse(
            (await stack.runOk(["stack", "export", "--show-secrets"])).stdout,
          ).deployment;
          for (const old of recorded) {
            const now = resources.find(({ urn }) => urn === old.urn);
            // A refresh rightly takes from the inputs what the failed operation never applied.
            const inputs = old.initErrors ? {} : old.inputs;
            assertKept(now, { id: old.id, inputs, outputs: old.outputs }, old.name);
          }
          results.push(await stack.ok.preview("--expect-no-changes", "--exclude", urnOf(stack, "unfinished")));

          await sims.awx.call("PATCH", `inventories/${idOf(stack, "fleet")}/`, { description: "By hand" });
          const drifted = await stack.ok.preview("--refresh", "--diff");
          assert.deepEqual(opsOf(drifted), ["update fleet", "update unfinished"]);
          assert.match(drifted.output, /description.*"By hand" => "Every machine"/);
          results.push(drifted);
        };
        const looked = look();
        const writes = await Promise.all(Object.values(sims).map((sim) => writesDuring(sim, () => looked)));
        assert.deepEqual(writes.flat(), []);

        results.push(await stack.ok.destroy());
        sims.awx.settle();
        assert.deepEqual(stack.state(), []);
        assert.deepEqual(Object.fromEntries(Object.entries(sims).map(([name, sim]) => [name, namesIn(sim)])), SEEDED);
        assert.ok(![stack.stateText(), ...results.map(({ output }) => output)].join().includes(SECRET));
      });
    });
  }
});
