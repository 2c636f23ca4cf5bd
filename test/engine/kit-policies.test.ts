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
});
