import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { boolean, computed, defineResource, defineSystem, identifier, list, object, text } from "../../kit";
import { TestStack } from "../../testing";

const UNKNOWN = "04da6b54-80e4-46f7-96ec-b56ff0331ba9";

async function rig(initial = {}, options = {}) {
  const server = { machine: undefined, lease: 10 };
  const Machine = defineResource({
    system: defineSystem({ name: "lab", settings: {}, server: () => "memory", connect: () => undefined }),
    name: "Machine",
    fields: {
      description: text(),
      powerOn: boolean(),
      zone: identifier({ onChange: "replace", public: true }),
      nics: list(
        object({
          network: identifier(),
          ip: identifier({ stable: ["nics", "powerOn"], public: true }),
          model: identifier({ public: true }),
        }),
      ),
    },
    outputs: { address: computed({ stable: ["nics", "powerOn"] }), uptime: computed(), lease: computed() },
    api: {
      async read() {
        const nics = server.machine.nics.map((nic) => ({ model: "e1", ...nic, ip: `${nic.network}.${server.lease}` }));
        return { values: { zone: "east", ...server.machine, nics, address: nics[0].ip, uptime: 1 } };
      },
      create: async ({ args }) => Object.assign(server, { machine: args }) && "1",
      update: async ({ patch }) => void Object.assign(server.machine, patch),
      delete: async () => undefined,
    },
  });
  const stack = new TestStack();
  let seen = {};
  const declare = (args) =>
    stack.program(async () => {
      const all = { description: "a", powerOn: true, nics: [{ network: "10.0.0" }], ...initial, ...args };
      const { address, nics, uptime, lease, zone } = new Machine("vm", all, options);
      const nic = nics[0];
      const used = { address, ip: nic.ip, network: nic.network, model: nic.model, uptime, lease, zone };
      seen = await pulumi.runtime.serializeProperties("test", used);
    });
  /** What dependents see, with "?" for an unknown value. */
  const preview = async (args = {}, flags = {}) => {
    await declare(args).preview(flags);
    const shown = (value) => (value?.value ? `secret ${shown(value.value)}` : value === UNKNOWN ? "?" : value);
    return Object.fromEntries(Object.entries(seen).map(([name, value]) => [name, shown(value)]));
  };
  const created = await preview();
  await stack.up();
  return { server, stack, declare, preview, created };
}

const UNTOLD = { address: "?", ip: "?", network: "10.0.0", model: "?", uptime: "?", lease: "?", zone: "?" };
const KEPT = { ...UNTOLD, address: "10.0.0.10", ip: "10.0.0.10", model: "e1", zone: "east" };
const MOVING = { ...UNTOLD, zone: "east" };

describe("a preview's outputs @both", () => {
  it("are unknown where they are still to come, and absent only where nothing changes", async () => {
    const { created, preview } = await rig();
    const { lease: _, ...stored } = { ...KEPT, uptime: 1 };
    assert.deepEqual([created, await preview()], [UNTOLD, stored]);
    assert.deepEqual(await preview({}, { replace: ["vm"] }), UNTOLD);
  });

  it("stay known across an update, unless an argument that bears on them changes", async () => {
    const { preview } = await rig();
    for (const refresh of [false, true]) {
      assert.deepEqual(await preview({ description: "b" }, { refresh }), KEPT);
      assert.deepEqual(await preview({ powerOn: false }, { refresh }), MOVING);
      assert.deepEqual(await preview({ nics: [{ network: "10.0.1" }] }, { refresh }), { ...MOVING, network: "10.0.1" });
    }
  });

  it("follow what a refresh finds, in that run and in no later one", async () => {
    const { server, stack, declare, preview } = await rig();
    const leased = (last) => ({ ...KEPT, address: `10.0.0.${last}`, ip: `10.0.0.${last}` });
    server.lease = 11;
    assert.deepEqual(await preview({ description: "b" }, { refresh: true }), leased(11));
    server.machine.powerOn = false;
    assert.deepEqual(await preview({}, { refresh: true }), MOVING);
    await stack.refresh();
    assert.deepEqual(await preview(), MOVING);
    server.lease = 12;
    await declare({}).up();
    assert.deepEqual(await preview({ description: "b" }), leased(12));
  });

  it("stay secret, and become so with their arguments", async () => {
    const { server, stack, preview } = await rig({}, { additionalSecretOutputs: ["address"] });
    const stored = await preview();
    assert.equal(stored.address, "secret 10.0.0.10");
    assert.deepEqual(await preview({ description: "b" }), { ...stored, uptime: "?", lease: "?" });
    server.lease = 11;
    await stack.refresh();
    assert.doesNotMatch(stack.stateText(), /10\.0\.0\.1[01]/);
    const { address, ip } = await (await rig()).preview({ nics: pulumi.secret([{ network: "10.0.0" }]) });
    assert.deepEqual([address, ip], ["secret 10.0.0.10", "secret 10.0.0.10"]);
  });

  it("are not a change where release 0.1.0 kept them among the inputs", async () => {
    const { server, stack, declare, preview } = await rig();
    stack.editState("vm", ({ inputs, outputs }) => {
      Object.assign(inputs, { address: "10.0.0.10", __steady: `${inputs.__steady}\t[["address"],["nics",0,"ip"]]` });
      inputs.nics[0].ip = "10.0.0.10";
      outputs.__steady.value = outputs.__steady.value.replace('"v":2', '"v":1');
    });
    const stored = stack.inputs("vm");
    await stack.assertSettled();
    await stack.refresh();
    await stack.refresh();
    assert.deepEqual(stack.inputs("vm"), stored);
    const { address, nics } = (await declare({ description: "b" }).preview()).checked.vm;
    assert.deepEqual([address, nics], [stored.address, stored.nics]);
    assert.deepEqual(await preview({ powerOn: false }), MOVING);
    assert.deepEqual((await declare({}).up()).changes, {});
    assert.deepEqual(stack.inputs("vm"), server.machine);
  });
});
