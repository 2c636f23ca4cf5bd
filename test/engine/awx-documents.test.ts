import assert from "node:assert/strict";
import { startAwx } from "../../simulators/awx";
import { read } from "../simulators/support";
import { idOf, opsOf, rowOf, scenarios, writesDuring } from "../support/scenario";

const scenario = scenarios(startAwx);

describe("documents under the real CLI", () => {
  scenario("keep their order and others' text, and travel as text when they are large @both", async (stack, sim) => {
    const list = Array.from({ length: 1200 }, (_, n) => n);
    const program = (port, peer) => `
      const inventory = (name, variables, opts) => new awx.Inventory(name, { name, organization: 1, variables }, opts);
      const [list, peer] = [${JSON.stringify(list)}, inventory("${peer}", "z: {30: deny, 10: permit}\\na: 1")];
      const plain = inventory("plain", { z: ${port}, tuned: ${port}, list }, { ignoreChanges: ["variables.tuned"] });
      const large = inventory("large", { z: ${port}, peer: peer.id, password: pulumi.secret("hunter22"), list });
      inventory("reader", { last: large.variables.list[1199], tuned: plain.variables.tuned });
      exports.port = plain.variables.apply(({ z }) => z);`;
    const path = (name) => `inventories/${idOf(stack, name)}/`;
    const text = async (name) => (await read(sim, path(name))).variables;

    await stack.program(program(1, "first"));
    await stack.ok.up();
    assert.equal(await text("first"), '{"z":{"30":"deny","10":"permit"},"a":1}');
    assert.equal(await text("large"), JSON.stringify({ z: 1, peer: idOf(stack, "first"), password: "hunter22", list }));
    assert.equal(await text("reader"), '{"last":1199,"tuned":1}');
    const { inputs, outputs } = stack.state().find(({ name }) => name === "plain");
    for (const { variables } of [inputs, outputs])
      assert.deepEqual(
        Object.values(variables).map((part) => typeof part),
        ["string"],
      );

    // Release 0.1.0 stored a tree, however large.
    stack.editState(({ resources }) => {
      const stored = resources.find(({ urn }) => urn.endsWith("::plain"));
      for (const bag of [stored.inputs, stored.outputs]) bag.variables = { z: 1, tuned: 1, list };
    });
    const quietly = async () =>
      assert.doesNotMatch((await stack.ok.up("--refresh", "--diff", "--expect-no-changes")).output, /~ variables/);
    assert.deepEqual(await writesDuring(sim, quietly), []);

    const byHand = (z) => `# by hand\r\nacl: {30: deny, 10: permit}\r\nz: ${z} # why\r\ntuned: 1\r\nlist: [${list}]`;
    await sim.call("PATCH", path("plain"), { variables: byHand(5) });
    await stack.program(program(2, "second"));
    const preview = await stack.ok.preview("--refresh");
    assert.deepEqual(opsOf(preview), ["create second", "delete first", "update large", "update plain"]);
    assert.match(rowOf(preview, "plain"), /variables.z: live 5, declared 2/);
    const { output } = await stack.ok.up("--refresh", "--diff");
    assert.equal(await text("plain"), byHand(2));
    assert.deepEqual(await stack.outputs(), { port: 2 });
    assert.doesNotMatch(output + stack.stateText(), /hunter22|cannot ignore/);
    await stack.assertSettled();
  });
});
