import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { startAwx } from "../../simulators/awx";
import { until } from "../simulators/support";
import { scenarios } from "../support/scenario";

const scenario = scenarios(startAwx);

const inventories = (name, description, options = "{}") => `
  const first = new awx.Inventory("first", { name: "first", organization: "Default", description: "one" });
  new awx.Inventory("${name}", { name: "web", organization: "Default", description: ${description} },
    { dependsOn: first, ...${options} });`;

const SECRET = `pulumi.secret("hunter-one")`;
const RENAMED = inventories("site", SECRET, `{ aliases: [{ name: "web" }] }`);

/** Kills an update once the server holds the secret. The function returned starts from there, on a new machine. */
async function killUpdate(stack, sim, program) {
  const web = () => sim.awx.rows("inventory").find(({ name }) => name === "web");
  await stack.program(inventories("web", `"plain"`));
  await stack.ok.up();
  await stack.program(program);
  sim.inject({ method: "PATCH", fault: "hangAfterWrite" });
  const running = stack.start(["up"]);
  await until(() => web().description === "hunter-one");
  await running.kill();
  await stack.cancel();
  const left = readFileSync(stack.stateFile);
  return async () => {
    rmSync(join(stack.env.PULUMI_HOME, "steady"), { recursive: true, force: true });
    writeFileSync(stack.stateFile, left);
    await sim.call("PATCH", `inventories/${web().id}/`, { description: "hunter-one" });
  };
}

describe("a secret that a killed update wrote over a plain value", () => {
  scenario("is hidden from each kind of refresh on another machine @both", async (stack, sim) => {
    const moveOn = await killUpdate(stack, sim, inventories("web", SECRET));
    for (const command of [
      "preview --refresh",
      "refresh --skip-preview",
      "up --refresh --skip-preview",
      "refresh --run-program --skip-preview=false",
      "up --refresh --run-program --skip-preview=false",
    ]) {
      await moveOn();
      const { output } = await stack.runOk([...command.split(" "), "--diff"]);
      assert.doesNotMatch(output + stack.stateText(), /hunter/, command);
    }
  });

  scenario("is hidden if that update also renamed the resource, while other drift shows", async (stack, sim) => {
    await (await killUpdate(stack, sim, RENAMED))();
    await sim.call("PATCH", "inventories/1/", { description: "by hand" });
    const { output } = await stack.ok.refresh("--diff");
    assert.doesNotMatch(output + stack.stateText(), /hunter/);
    assert.match(output, /"one" => "by hand"/);
  });
});
