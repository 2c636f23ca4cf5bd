import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { nameOf } from "../../engine/events";
import { startServer } from "../../examples/kit/server";
import { copyExample, exampleFile } from "../../quickstart/example";
import { opsOf } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

const PACK = ["--policy-pack", "node_modules/pulumi-steady/policies"];

const violations = ({ events }) =>
  events
    .flatMap(({ policyEvent }) => policyEvent ?? [])
    .map(({ enforcementLevel, policyName, resourceUrn }) => `${enforcementLevel} ${policyName} ${nameOf(resourceUrn)}`)
    .sort();

describe("the policy pack, on resources made with the kit", () => {
  it("reads the definitions that the project lists, with no setting @both", async () => {
    const { env, notes, close } = await startServer();
    const stack = await createStack({ env, project: exampleFile("kit", "Pulumi.yaml") });
    const declare = (lines) => stack.write("index.ts", `import { Queue } from "./queue";\n${lines}`);
    try {
      copyExample("kit", stack);
      stack.write("queue.ts", readFileSync(join(__dirname, "fixtures/queue.ts"), "utf8"));
      stack.write("package.json", JSON.stringify({ "pulumi-steady": { definitions: ["./queue.ts"] } }));
      declare(`new Queue("dormant", { name: "a", retries: false, retryDelay: 5 });
        new Queue("raised", { name: "b", workers: 0 });
        new Queue("claimed", { name: "c", tags: { team: "web" }, exclusive: ["tags"] });
        new Queue("ignoring", { name: "d" }, { ignoreChanges: ["worker"] });`);
      assert.deepEqual(violations(await stack.fails.preview(/The server raises 0 to 1/, ...PACK)), [
        "advisory controller-owned-advisory claimed",
        "mandatory controller-owned raised",
        "mandatory ignored-field dormant",
        "mandatory ineffective-ignore ignoring",
      ]);

      declare(`new Queue("jobs", { name: "jobs", workers: 2, tags: { team: "web" }, exclusive: ["tags"] });`);
      const up = await stack.ok.up(...PACK);
      assert.deepEqual([opsOf(up), notes.size], [["create jobs"], 1]);
      assert.deepEqual([...new Set(violations(up))], ["advisory controller-owned-advisory jobs"]);
    } finally {
      await stack.dispose();
      close();
    }
  }).timeout(ENGINE_TIMEOUT);

  // The newer CLI leaves it to the language host to give a pack the config. Pulumi's does, and our stand-in does not.
  it("reads a wrapped class whose module needs config, and goes on without one that it cannot load", async () => {
    const stack = await createStack({ config: { region: "north" } });
    const wrap = (opening) =>
      stack.write(
        "wrapped.js",
        `const { integer, wrapProvider } = require("pulumi-steady/kit");
        ${opening}
        exports.Job = wrapProvider({
          name: "jobs:Job",
          provider: { create: async (outs) => ({ id: "1", outs }) },
          fields: { delay: integer({ dormant: ({ retries }) => (retries ? undefined : "Retries are off.") }) },
        });`,
      );
    try {
      stack.write("package.json", JSON.stringify({ "pulumi-steady": { definitions: ["./wrapped.js"] } }));
      await stack.program(`const { Job } = require("./wrapped");
        new Job("dormant", { retries: false, delay: 5 });
        new Job("sound", { retries: true, delay: 5 }, { ignoreChanges: ["owner.name"] });`);
      wrap('new (require("@pulumi/pulumi").Config)().require("region");');
      assert.deepEqual(violations(await stack.fails.preview(/Retries are off/, ...PACK)), [
        "mandatory ignored-field dormant",
      ]);

      wrap(
        'if (Object.keys(require.cache).some((file) => file.includes("@pulumi/policy"))) throw new Error("Not here.");',
      );
      const { output } = await stack.ok.preview(...PACK);
      assert.match(output, /jobs:Job gets only the rules that hold on any provider\. Cannot load .* Not here\./);
    } finally {
      await stack.dispose();
    }
  }).timeout(ENGINE_TIMEOUT);
});
