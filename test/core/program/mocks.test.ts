import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { withLocalStorage } from "@pulumi/pulumi/runtime/state";
import { awx, vcd } from "../../..";
import { defineProvider, defineResource, identifier, restSystem } from "../../../kit";

const resolved = (output) => new Promise((resolve) => output.apply(resolve));

/** A test in a runtime of its own, with what the mocks were asked to make, by name. */
const mocked =
  (test, preview = false) =>
  () =>
    withLocalStorage(async () => {
      const made = {};
      const calls = [];
      const newResource = (resource) => {
        made[resource.name] = resource;
        const computed = resource.type === "pulumi-nodejs:dynamic/vcd:Vm" && { primaryIp: "192.0.2.7" };
        return { id: resource.id || `${resource.name}-id`, state: { ...resource.inputs, ...computed } };
      };
      await pulumi.runtime.setMocks({ newResource, call: (call) => calls.push(call) && {} }, "site", "test", preview);
      await test(made);
      assert.deepEqual(calls, []);
    });

describe("under Pulumi's mocks", () => {
  for (const preview of [false, true]) {
    it(
      `resources take their outputs from the mocks, with no settings, in ${preview ? "a preview" : "an update"}`,
      mocked(async (made) => {
        const vm = new vcd.Vm("vm", { name: "vm", vappName: "shop", networks: [{ name: "lan" }] });
        const inventory = new awx.Inventory("web", { name: "web", organizationId: 1, variables: "ntp: time.example" });
        const host = new awx.Host("host", { name: vm.name, inventory, variables: { ansible_host: vm.primaryIp } });
        assert.deepEqual(await resolved(host.variables), { ansible_host: "192.0.2.7" });
        assert.equal(await resolved(vm.networks[0].name), "lan");
        assert.equal(made.host.inputs.inventory, "web-id");
        assert.deepEqual([made.web.inputs.organization, made.web.inputs.variables], [1, { ntp: "time.example" }]);
        assert.equal(await resolved(awx.Inventory.get("shared", 7).id), "7");
      }, preview),
    );
  }
});

describe("the provider that a resource inherits", () => {
  const system = restSystem({ name: "queues" });
  const api = { read() {}, create() {}, update() {}, delete() {} };
  const Queue = defineResource({ system, name: "Queue", fields: { name: identifier() }, api });
  const QueueProvider = defineProvider(system);
  const component = (name, opts) => new pulumi.ComponentResource("test:Site", name, {}, opts);

  /** Each case gives the options of three resources, and the providers that an inventory, a VM and a queue then get. */
  const cases = {
    "a list": [({ a, v, q }) => ({ parent: component("c", { providers: [q, a, v] }) }), "a v q"],
    "a map, whatever its keys": [
      ({ a, v, q }) => ({ parent: component("c", { providers: { "steady-awx": a, director: v, other: q } }) }),
      "a v q",
    ],
    "merged options": [
      ({ a, v }) => ({ parent: component("c", pulumi.mergeOptions({ providers: [a] }, { providers: [v] })) }),
      "a v -",
    ],
    "the nearest of nested components": [
      ({ a, b, v }) => {
        const outer = component("outer", { providers: { awx: a, director: v } });
        return { parent: component("inner", { parent: component("middle", { parent: outer, providers: [b] }) }) };
      },
      "b v -",
    ],
    "a component's one provider": [({ v }) => ({ parent: component("c", { provider: v }) }), "- v -"],
    "a parent resource": [({ q }) => ({ parent: new Queue("parent", {}, { provider: q }) }), "- - q"],
  };

  for (const [title, [optionsFrom, expected]] of Object.entries(cases)) {
    it(
      `comes from ${title}`,
      mocked(async (made) => {
        const [a, b] = [new awx.Provider("a"), new awx.Provider("b")];
        const opts = optionsFrom({ a, b, v: new vcd.Provider("v"), q: new QueueProvider("q") });
        const all = [awx.Inventory, vcd.Vm, Queue].map((Class) => new Class(Class.name, {}, opts));
        const explicit = new awx.Inventory("explicit", {}, { ...opts, provider: a });
        const bridged = new pulumi.CustomResource("vcd:index/vapp:Vapp", "bridged", {}, opts);
        await Promise.all([...all, explicit, bridged].map(({ urn }) => resolved(urn)));
        const providerOf = (name) => made[name].provider.split("::").at(-2) ?? "-";
        assert.equal(["Inventory", "Vm", "Queue"].map(providerOf).join(" "), expected);
        assert.deepEqual(["explicit", "bridged"].map(providerOf), ["a", "-"]);
      }),
    );
  }
});
