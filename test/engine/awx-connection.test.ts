import assert from "node:assert/strict";
import { startAwx } from "../../simulators/awx";
import { names } from "../simulators/support";
import { assertNoTrace, opsOf, scenarios, writesDuring } from "../support/scenario";

const scenario = scenarios(startAwx);
const WEB = `new awx.Inventory("web", { name: "web", organization: "Default" });`;
const NO_LOGIN = { CONTROLLER_USERNAME: undefined, CONTROLLER_PASSWORD: undefined };

describe("connections under the real CLI", () => {
  scenario(
    "refreshes and destroys with a token that was rotated in the environment",
    async (stack, sim) => {
      const issue = async () => (await sim.call("POST", "tokens/", { scope: "write" })).body;
      const using = ({ token }) => ({ env: { ...NO_LOGIN, CONTROLLER_OAUTH_TOKEN: token } });
      const [first, second] = [await issue(), await issue()];
      await stack.program(WEB);
      await stack.runOk(["up"], using(first));
      await sim.call("DELETE", `tokens/${first.id}/`);

      assertNoTrace(await stack.runFails(/HTTP 401/, ["refresh"], using(first)));
      assert.equal(stack.state().length, 1);
      await stack.runOk(["refresh"], using(second));
      assert.ok(!stack.stateText().includes(first.token) && !stack.stateText().includes(second.token));
      await stack.runOk(["destroy"], using(second));
      assert.deepEqual(await names(sim, "inventories/"), []);
    },
    { dialect: "gateway" },
  );

  scenario("refuses another server until the move is accepted", async (stack, sim) => {
    await stack.program(WEB);
    await stack.ok.up();
    const env = { CONTROLLER_HOST: sim.url.replace("127.0.0.1", "localhost") };
    const before = sim.requests().length;
    for (const command of ["preview", "destroy"])
      assertNoTrace(await stack.runFails(/awx:movedFrom/, [command], { env }));
    assert.equal(sim.requests().length, before);

    await stack.setConfig("awx:movedFrom", sim.url);
    assert.deepEqual(await writesDuring(sim, () => stack.runOk(["up"], { env })), []);
    await stack.setConfig("awx:movedFrom", undefined);
    await stack.runOk(["preview", "--refresh", "--expect-no-changes"], { env });
  });

  scenario("sends each resource to its own provider's server @both", async (stack, sim) => {
    const other = await startAwx({ tls: true });
    try {
      const { CONTROLLER_HOST, CONTROLLER_USERNAME, CONTROLLER_PASSWORD, CONTROLLER_CA_BUNDLE } = other.env;
      const program = (login) => `${WEB}
        const provider = new awx.Provider("other", { host: "${CONTROLLER_HOST}", caBundle: ${JSON.stringify(CONTROLLER_CA_BUNDLE)}, ${login} });
        const parent = new pulumi.ComponentResource("test:Site", "site", {}, { providers: [provider] });
        new awx.Inventory("far", { name: "far", organization: "Default" }, { parent });`;
      await stack.program(program(""));
      await stack.fails.preview(/credentials are missing.*CONTROLLER_HOST names another server/);
      await stack.program(program(`username: "${CONTROLLER_USERNAME}", password: "${CONTROLLER_PASSWORD}"`));
      assert.deepEqual(opsOf(await stack.ok.up()), ["create far", "create site", "create web"]);
      assert.deepEqual([await names(sim, "inventories/"), await names(other, "inventories/")], [["web"], ["far"]]);
      assert.ok(!stack.stateText().includes(`password": "${CONTROLLER_PASSWORD}`));
      await stack.assertSettled();
    } finally {
      await other.close();
    }
  });

  scenario("refuses bad input before any request, with field, cause and fix", async (stack, sim) => {
    await stack.program(`new awx.Inventory("web", { name: "web", organization: "Default", descripton: "x",
      preventInstanceGroupFallback: 3, variables: "ok: 1\\nretire_on: 2031-05-06" });`);
    const result = await stack.runFails(/credentials are missing/, ["up"], { env: NO_LOGIN });
    assert.match(result.output, /descripton: is not a known argument; the nearest is "description"/);
    assert.match(result.output, /preventInstanceGroupFallback: must be true or false, but is a number/);
    assert.match(result.output, /variables\.retire_on: line 2.*quot/);
    assertNoTrace(result);
    assert.deepEqual(sim.requests(), []);
  });
});
