import assert from "node:assert/strict";
import { Deployment } from "../../../providers/vra";
import { startVra } from "../../../testing";
import { settleByAdvice, sweepReplacement } from "../../support/replacement-sweep";
import { base, scenario } from "./stack";

const first = { catalogItemVersion: "1", inputs: { cores: 4 } };
const second = { ...first, catalogItemVersion: "2", allowReplace: true };
const namesOn = (vra) => vra.deployments().map(({ name }) => name);

const SWEEPS = {
  "refused, with consent": { after: { ...base, ...second } },
  "refused, with --replace": {},
  "killed, with consent": { after: { ...base, ...second }, killed: "same machine" },
  "killed, with --replace": { killed: "same machine" },
  "killed, with --replace, and then run elsewhere": { killed: "other machine" },
};

describe("a replacement of a vra.Deployment that stops at each request in turn", () => {
  for (const [how, more] of Object.entries(SWEEPS)) {
    it(`leaves the old machine whole, and settles on one deployment: ${how}`, async () => {
      const sim = await startVra({ manual: true });
      await sweepReplacement({
        ...{ sim, resource: Deployment, before: { ...base, ...first }, ...more },
        isWhole: ({ id, outputs }) =>
          sim.vra.deployments().some((one) => one.id === id && one.resources[0]?.id === outputs.resources[0].id),
        count: () => sim.vra.deployments().length,
        assertTidy: (id) => assert.equal(sim.vra.deployment(id).name, "fern"),
      }).finally(sim.close);
    }).timeout(90_000);
  }
});

describe("a replacement of a vra.Deployment", () => {
  scenario("keeps the old one until a new one has been built", async ({ vra, apply, declare, stack }) => {
    await apply(first);
    const old = stack.id("it");
    vra.failNextRequest("no host has room", "Create");
    await assert.rejects(declare(second).up(), /no host has room/);
    assert.equal(vra.deployment(old).resources.length, 1);
    vra.failNextRequest("still no room", "Create");
    await assert.rejects(stack.up({ continueOnError: true }), /still no room/);
    assert.equal(vra.deployment(old).resources.length, 1);
    await apply(second);
    assert.deepEqual([namesOn(vra), vra.deployment("fern").catalogItemVersion], [["fern"], "2"]);
  });

  scenario("sets a failed deployment aside too", async ({ vra, apply, declare, stack }) => {
    const old = vra.addDeployment({ name: "fern", failure: "no host has room" });
    await declare({}, { import: old }).up();
    await assert.rejects(declare().up(), /no host has room.*--replace/);
    await apply({}, { replace: ["it"] });
    assert.deepEqual(
      vra.deployments().map(({ id, name, status }) => [id, name, status]),
      [[stack.id("it"), "fern", "CREATE_SUCCESSFUL"]],
    );
  });

  scenario("does not start if the old one could not be deleted", async ({ vra, apply, refuses }) => {
    await apply(first);
    const giveBack = vra.withholdAction("Deployment.Delete");
    await refuses(second, /was not started.*Deployment.Delete/);
    giveBack();
    await apply(second);
    assert.deepEqual(namesOn(vra), ["fern"]);
  });

  scenario("gives advice that works after a lost reply", async ({ sim, vra, apply, declare, stack }) => {
    await apply(first);
    sim.inject({ method: "POST", path: "/catalog/api/", fault: "lostReply" });
    await assert.rejects(stack.up({ replace: ["it"] }), /import/);
    const [, made] = vra.deployments();
    await settleByAdvice(stack, (options, more) => declare({ ...first, ...more }, options));
    assert.deepEqual([namesOn(vra), stack.id("it")], [["fern"], made.id]);
  });

  scenario(
    "spares a failed creation that an operator has repaired",
    async ({ vra, apply, declare, stack, history }) => {
      vra.failNextRequest("no host has room");
      await assert.rejects(declare(first).up(), /no host has room/);
      const id = stack.id("it");
      vra.editDeployment(id, { inputs: { cores: 4 } });
      vra.runAction(id, "Deployment.PowerOff");
      await apply(first);
      assert.deepEqual([stack.id("it"), history()], [id, ["Create", "Update", "Power Off"]]);
    },
  );
});
