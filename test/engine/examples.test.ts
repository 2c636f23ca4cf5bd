import assert from "node:assert/strict";
import { copyExample, EXAMPLES, exampleFile, runExample } from "../../quickstart/example";
import { simulators, startSimulator } from "../../simulators";
import { opsOf, writesDuring } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT } from "../support/stack";

describe("the examples", function () {
  this.timeout(ENGINE_TIMEOUT);

  for (const system of EXAMPLES) {
    it(`examples/${system} is created, settles, passes the policy pack and is destroyed on a fresh simulator`, async () => {
      const sim = await startSimulator(simulators[system]);
      const stack = await createStack({ env: sim.env, project: exampleFile(system, "Pulumi.yaml") });
      try {
        copyExample(system, stack);
        assert.notDeepEqual(await writesDuring(sim, () => stack.ok.up()), []);
        const names = stack.state().map(({ name }) => name);
        assert.notDeepEqual(names, []);

        const settled = await stack.assertSettled(...stack.policyPack());
        assert.deepEqual(settled.changes, []);
        assert.match(settled.output, /Policies:[\s\S]*pulumi-steady@v/);
        assert.deepEqual(
          settled.events.filter(({ policyEvent }) => policyEvent),
          [],
        );

        const before = sim.requests().length;
        assert.deepEqual(opsOf(await stack.ok.destroy()), names.map((name) => `delete ${name}`).sort());
        assert.ok(sim.requests().length > before);
        assert.deepEqual(stack.state(), []);
      } finally {
        await stack.dispose();
        await sim.close();
      }
    });
  }

  it("names the examples when asked for one that does not exist", () =>
    assert.rejects(runExample("nope"), /no example "nope"\. Choose from .*awx/));
});
