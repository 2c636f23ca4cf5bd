import assert from "node:assert/strict";
import { secret } from "@pulumi/pulumi";
import { Deployment } from "../../../providers/vra";
import { UNKNOWN } from "../../../testing";
import { inline, scenario } from "./stack";

const SECRET = "s3cr3t-Pa55word";
const shown = (result) => result.text + result.inputsText();
const assertHidden = (...texts) => assert.doesNotMatch(texts.join("\n"), /Pa55word/);

describe("a vra.Deployment's secrets", () => {
  scenario("stay secret when the reason comes back as the description", async ({ apply, stack, live }) => {
    const result = await apply({ reason: secret(SECRET) });
    assert.equal(live().description, SECRET);
    assertHidden(shown(result), stack.stateText());
    await apply({}, { refresh: true });
    assertHidden(stack.stateText());
    await stack.declare("seen", Deployment, {}, { id: "fern" }).up();
    assertHidden(stack.stateText());
  });

  scenario("stay secret as defaults in secret content", async ({ apply, stack, live }) => {
    const content = `
      inputs:
        token: { type: string, default: ${SECRET} }
        login: { type: object, properties: { user: { type: string }, pass: { type: string, default: nested-${SECRET} } } }
      resources: { vm: { type: Cloud.Machine } }`;
    const result = await apply({ ...inline(secret(content)), inputs: { login: { user: "ann" } } });
    assert.equal(live().appliedInputs.token, SECRET);
    await stack.refresh();
    assertHidden(shown(result), stack.stateText());
  });

  scenario("stay secret under a renamed key", async ({ vra, apply, stack }) => {
    const args = { catalogItem: "firewall-rule", inputs: { contact: { team: secret(SECRET), pager: true } } };
    await apply(args);
    vra.editDeployment("fern", { inputs: { contact: { crew: SECRET, pager: true } } });
    await stack.refresh();
    assertHidden(stack.stateText(), shown(await stack.preview()));
    assertHidden(shown(await apply(args)), stack.stateText());
  });

  scenario("include an encrypted input in every preview", async ({ vra, apply, declare, stack }) => {
    const inputs = { host: "web-one", adminPass: SECRET };
    const creating = await declare({ inputs }).preview();
    assert.match(shown(creating), /web-one/);
    await apply({ inputs: { host: "web-one" }, catalogItemVersion: "1" });
    vra.withdrawVersion("small-vm", "1");
    const adding = await declare({ inputs: { ...inputs, site: "north-site" }, catalogItemVersion: "1" }).preview();
    assert.match(shown(adding), /north-site/);
    await stack.up();
    const changing = await declare({ inputs: { adminPass: `new-${SECRET}` } }).preview();
    assertHidden(...[creating, adding, changing].map(shown), stack.stateText());
  });

  const UNTOLD = {
    "an item that is not there yet": { catalogItem: "large-vm" },
    "a project that is not there yet": { project: "Meadow", catalogItem: "large-vm" },
    "an unknown item": { catalogItem: UNKNOWN },
    "an unknown project and name": { project: UNKNOWN, name: UNKNOWN, catalogItem: "large-vm" },
  };
  for (const [which, args] of Object.entries(UNTOLD)) {
    scenario(
      `include every input of ${which}, for that preview only`,
      async ({ sim, vra, apply, declare, stack, quiet }) => {
        const inputs = { host: "web-one", token: SECRET };
        assertHidden(shown(await declare({ ...args, inputs }).preview()));
        assert.ok(!sim.requests().some(({ path }) => path.includes(UNKNOWN)));
        vra.addItem({
          name: "large-vm",
          inputs: { host: { type: "string" }, token: { type: "string", encrypted: true } },
        });
        await apply({ catalogItem: "large-vm", inputs });
        assert.match(stack.stateText(), /web-one/);
        assertHidden(stack.stateText());
        await quiet({ catalogItem: "large-vm", inputs });
      },
    );
  }

  scenario("are not judged by the old item's schema when the new one is missing", async ({ apply, declare }) => {
    await apply();
    assertHidden(
      shown(await declare({ catalogItem: "large-vm", inputs: { site: SECRET }, allowReplace: true }).preview()),
    );
  });

  scenario("cause no diff in a preview that cannot reach the schema", async ({ sim, apply, declare }) => {
    await apply({ inputs: { host: "web-one" } });
    sim.inject({ times: Number.POSITIVE_INFINITY, fault: { status: 403 } });
    assert.deepEqual((await declare({ inputs: { host: "web-one" }, reason: "again" }).preview()).errors, []);
    const { text } = await declare({ inputs: { host: "web-one" }, catalogItemVersion: "4" }).preview();
    assert.doesNotMatch(text, /secret/);
    assert.deepEqual((await declare({ inputs: UNKNOWN }).preview()).changes, { it: "update" });
  });

  scenario("leave the ordinary outputs in clear", async ({ apply, stack, live }) => {
    await apply({ inputs: { host: "web-one" } });
    const [{ outputs }] = JSON.parse(stack.stateText());
    const hidden = Object.keys(outputs).filter(
      (key) => JSON.stringify(outputs[key]) !== JSON.stringify(stack.outputs("it")[key]),
    );
    assert.deepEqual(hidden.sort(), ["__provider", "__steady"]);
    assert.equal(outputs.primaryIp, live().resources[0].properties.address);
  });
});
