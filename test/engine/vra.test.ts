import assert from "node:assert/strict";
import { startVra } from "../../simulators/vra";
import { opsOf, rowOf, scenarios, writesDuring } from "../support/scenario";

const COUNT = 24;
const TAGS = [
  '[ { "key": "env", "value": "prod" } ]',
  '[{"value":"prod","key":"env"}]',
  [{ key: "env", value: "prod" }],
];

/** Each `turn` gives every deployment another spelling of the same inputs. */
const program = ({ turn = 0, version = "1", firstCode = "007", second = {} }) => `
  for (let i = 0; i < ${COUNT}; i++) {
    const inputs = {
      tags: ${JSON.stringify(TAGS)}[(i + ${turn}) % 3],
      numCpu: [4, "4"][(i + ${turn}) % 2],
      code: i === 0 ? ${JSON.stringify(firstCode)} : "007",
      ...(i === 1 && { adminPass: "clear-Pa55word" }),
    };
    new vra.Deployment("vm-" + i,
      { name: "vm-" + i, project: "Garden", catalogItem: "small-vm", catalogItemVersion: "${version}", inputs,
        ...(i === 1 && ${JSON.stringify(second)}) },
      { ignoreChanges: ["catalogItemVersion"] });
  }`;

describe("vra.Deployment under the real CLI", () => {
  scenarios(startVra)(
    "leaves 24 deployments alone however their inputs are spelled, and shows a real change @both",
    async (stack, sim) => {
      const results = [];
      const idleUp = async (...args) => {
        const up = async () => results.push(await stack.ok.up("--expect-no-changes", ...args));
        assert.deepEqual(await writesDuring(sim, up), []);
      };
      await stack.program(program({}));
      results.push(await stack.ok.up("--skip-preview", "--diff"));
      assert.deepEqual(
        sim.vra.deployments().map(({ inputs: { tags, numCpu, code } }) => ({ tags, numCpu, code })),
        Array(COUNT).fill({ tags: TAGS[2], numCpu: 4, code: "007" }),
      );
      await idleUp("--refresh");
      await stack.program(program({ turn: 1, version: "2" }));
      await idleUp();
      await stack.program(program({ turn: 2, version: "2" }));
      await idleUp("--refresh");

      sim.vra.editDeployment("vm-1", { inputs: { numCpu: 8 } });
      await stack.program(program({ turn: 2, version: "2", firstCode: 7 }));
      const changed = await stack.ok.up("--refresh", "--diff");
      assert.deepEqual(opsOf(changed), ["update vm-0", "update vm-1"]);
      assert.match(rowOf(changed, "vm-1"), /inputs\.numCpu: live 8, declared "?4/);
      assert.equal(sim.vra.deployment("vm-0").appliedInputs.code, "7");
      const { numCpu, adminPass } = sim.vra.deployment("vm-1").appliedInputs;
      assert.deepEqual({ numCpu, adminPass }, { numCpu: 4, adminPass: "clear-Pa55word" });

      results.push(changed, await stack.assertSettled("--diff"));

      const inputs = { tags: {}, numCpu: {}, code: {}, adminPass: { type: "string", encrypted: true } };
      sim.vra.addItem({ name: "large-vm", inputs });
      await stack.program(program({ firstCode: 7, second: { catalogItem: "large-vm", allowReplace: true } }));
      const replaced = await stack.ok.preview("--diff");
      assert.ok(opsOf(replaced).includes("replace vm-1"), replaced.output);
      results.push(replaced);
      assert.doesNotMatch(stack.stateText() + results.map(({ output }) => output).join("\n"), /Pa55word/);
    },
    { tls: true },
  );

  scenarios(startVra)(
    "finds a late address and warns of an expired lease with no change, for a user with the least rights",
    async (stack, sim) => {
      await stack.program('new vra.Deployment("d", { name: "web", project: "Garden", catalogItem: "small-vm" });');
      await stack.ok.up("--skip-preview");
      assert.doesNotMatch(stack.stateText(), /192\.0\.2\.10/);
      sim.vra.advanceClock(120_000);
      await stack.ok.up("--refresh", "--skip-preview", "--expect-no-changes");
      assert.match(stack.stateText(), /"primaryIp": ?"192\.0\.2\.10"/);

      sim.vra.advanceClock(-120_000);
      sim.vra.expireLease("web");
      for (const args of [[], ["--run-program"]])
        assert.match(rowOf(await stack.assertSettled(...args), "d"), /The lease ended/);
    },
    { dialect: "least-rights,nested-ids,late-address" },
  );

  scenarios(startVra)(
    "hides an encrypted input from the first preview, and outlives its resource",
    async (stack, sim) => {
      const args =
        '{ name: "web", project: "Garden", catalogItem: "small-vm", inputs: { adminPass: "clear-Pa55word" } }';
      const ids = () => sim.vra.deployments().map(({ id }) => id);
      await stack.program(`new vra.Deployment("d", ${args});`);
      assert.doesNotMatch((await stack.ok.up("--diff")).output, /Pa55word/);
      const before = ids();

      await stack.program(`new vra.Deployment("renamed", ${args});`);
      await stack.fails.up(/aliases/, "--skip-preview", "--continue-on-error");
      await stack.program('vra.Deployment.get("d", "web");');
      await stack.ok.up("--skip-preview");
      assert.deepEqual([ids(), before.length], [before, 1]);
      assert.doesNotMatch(stack.stateText(), /Pa55word/);
    },
  );
});
