import assert from "node:assert/strict";
import { startAwx } from "../../simulators/awx";
import { opsOf, scenarios } from "../support/scenario";

const FIXTURE = "test/engine/fixtures/machine.cjs";

const program = (description, network) => `
  const { Machine } = require("./${FIXTURE}");
  const vm = new Machine("vm", { description: "${description}", nics: [{ network: "${network}" }] });
  new awx.Inventory("top", { name: "top", organization: "Default", variables: { host: vm.address } });
  new awx.Inventory("nested", { name: "nested", organization: "Default", variables: { host: vm.nics[0].ip } });`;

describe("stable addresses", () => {
  scenarios(startAwx)("stay known to dependents across an unrelated update, and only then @both", async (stack) => {
    const run = (...args) => stack.runOk(args);
    stack.copy(FIXTURE);
    stack.write("package.json", JSON.stringify({ "pulumi-steady": { definitions: [FIXTURE] } }));
    await stack.program(program("one", "10.0.0"));
    await run("up");

    await stack.program(program("two", "10.0.0"));
    assert.deepEqual(opsOf(await run("preview", "--refresh")), ["update vm"]);
    assert.deepEqual(opsOf(await run("up", "--refresh")), ["update vm"]);

    await stack.program(program("two", "10.0.1"));
    const everything = ["update nested", "update top", "update vm"];
    assert.deepEqual(opsOf(await run("preview", "--refresh")), everything);
    assert.deepEqual(opsOf(await run("up")), everything);
    assert.deepEqual(stack.state().find(({ name }) => name === "nested").outputs.variables, { host: "10.0.1.10" });
    await run("preview", "--refresh", "--expect-no-changes");
  });
});
