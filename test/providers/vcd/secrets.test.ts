import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { describeBoth } from "./classes";
import { pool } from "./stack";

const SECRET = "s3cr3t-Walrus";
const property = (key, value) => ({ key, value, type: "string", userConfigurable: true });
const stored = (stack, name = "it") =>
  JSON.parse(stack.stateText()).find(({ urn }) => urn.endsWith(`::${name}`)).outputs;

describeBoth("the secrets of a", ({ scenario, isFull, Vm }) => {
  const assertHidden = (stack, ...results) => {
    const shown = [stack.stateText(), ...results.flatMap((result) => [result.text, result.inputsText()])];
    assert.doesNotMatch(shown.join(), /Walrus/);
  };
  const scripted = { customization: { enabled: true, initscript: pulumi.secret(`login ${SECRET}`) } };

  scenario("stay secret when the server keeps a script that the program dropped", async ({ stack, apply, live }) => {
    await apply(scripted);
    const result = await apply({ customization: { enabled: false } });
    assert.match(live().customization.CustomizationScript, /Walrus/);
    assertHidden(stack, result, await stack.refresh(), await stack.up());
  });

  scenario("stay secret on a copy, and on a get", async ({ stack, apply, vcd }) => {
    await apply({ ...scripted, description: pulumi.secret(SECRET), computerName: pulumi.secret(SECRET) });
    stack.declare("seen", Vm, {}, { id: stack.id("it") });
    if (isFull) stack.declare("copy", Vm, { name: "copy", vappName: "shop", copyFromVmId: stack.id("it") });
    const result = await stack.up();
    assert.equal(vcd.vms().at(-1).description, SECRET);
    assertHidden(stack, result, await stack.refresh());
  });

  scenario("stay secret in the names that the server derives", async ({ stack, apply }) => {
    const empty = { vappName: undefined, vappTemplateId: undefined, osType: "debian11_64Guest", cpus: 1, memory: 512 };
    const name = pulumi.secret(SECRET);
    assertHidden(stack, await apply({ name, ...(isFull && empty) }), await stack.refresh());
    assertHidden(stack, await stack.up({ replace: ["it"] }));
  });

  scenario("stay secret when a key is dropped and rotated on the server", async ({ stack, declare, apply, edit }) => {
    await apply({ guestProperties: { token: pulumi.secret(SECRET) } });
    const ignoreChanges = [`${isFull ? "" : "settings."}guestProperties.token`];
    const result = await declare({ guestProperties: {} }, { ignoreChanges }).up();
    edit((vm) => Object.assign(vm.productSections[0], { properties: [property("token", "next-Walrus")] }));
    assertHidden(stack, result, await stack.preview({ refresh: true }), await stack.refresh());
  });

  scenario("leave the server's own words and ids in clear", async ({ stack, apply, live }) => {
    await apply({ networks: [pool("lan")] });
    await stack.refresh();
    const { resource, settings, ...outputs } = stored(stack);
    const { networks, primaryIp, vdc, osType, storageProfile, vappName } = { ...outputs, ...resource, ...settings };
    const [{ mac, ip }] = live().nics;
    assert.deepEqual(
      [networks[0].mac, networks[0].ip, networks[0].adapterType, primaryIp, vdc, osType, storageProfile, vappName],
      [mac, ip, "VMXNET3", ip, "main", "debian11_64Guest", "gold", "shop"],
    );
    if (!isFull) return;
    const secret = Object.keys(outputs).filter((name) => /ciphertext|\[secret\]/.test(JSON.stringify(outputs[name])));
    assert.deepEqual(secret.sort(), ["__steady", "computerName"]);
  });
});

describeBoth("awkward keys on a", ({ scenario }) => {
  scenario("are written, and their drift is seen", async ({ stack, apply, edit, live, refuses }) => {
    const guestProperties = { toString: "1", constructor: "2" };
    await apply({ guestProperties });
    assert.deepEqual([live().guestProperties.toString, live().guestProperties.constructor], ["1", "2"]);
    const theirs = ["__proto__", "4dabf18193072939515e22adb298388d"];
    edit((vm) => vm.productSections[0].properties.push(...theirs.map((key) => property(key, "theirs"))));
    await stack.assertSettled();
    await apply({ guestProperties, exclusive: ["guestProperties"] }, { refresh: true });
    assert.deepEqual(Object.keys(live().guestProperties).sort(), ["constructor", "toString"]);
    edit((vm) => vm.productSections[0].properties.push(...theirs.map((key) => property(key, "theirs"))));
    await apply({ guestProperties, exclusive: ["guestProperties"] }, { refresh: true });
    assert.deepEqual(Object.keys(live().guestProperties).sort(), ["constructor", "toString"]);
    await refuses({ description: "\ud800" }, /description/);
    await refuses({ guestProperties: { "a\u0007": "1" } }, /guestProperties.*control character/);
  });
});
