import assert from "node:assert/strict";
import fc from "fast-check";
import { assignSlots } from "../../../providers/vcd/vm/nic-slots";

const nic = (index, name, more = {}) => ({ index, name, adapterType: "VMXNET3", ...more });

describe("the slots of a VM's NICs", () => {
  it("are ascending, and each network that stays keeps its NIC", () => {
    const names = fc.shuffledSubarray(["a", "b", "c", "d", "e"]);
    const indexes = fc.subarray([0, 1, 2, 3, 4, 5, 6], { minLength: 5 });
    const holds = (before, at, after) => {
      const present = before.map((name, i) => nic(at[i], name));
      const desired = after.map((name) => ({ name }));
      const { slots } = assignSlots<{ name: string }, ReturnType<typeof nic>>(present, desired);
      for (const [i, { index, desired, former }] of slots.entries()) {
        assert.ok(index > (slots[i - 1]?.index ?? -1));
        if (before.includes(desired.name)) assert.equal(former?.name, desired.name);
      }
    };
    fc.assert(fc.property(names, indexes, names, holds), { seed: 4, numRuns: 300 });
  });

  it("tell NICs on one network apart by a declared address", () => {
    const present = [nic(0, "lan", { ip: "192.0.2.1" }), nic(1, "lan", { ip: "192.0.2.2" })];
    const { slots, removed } = assignSlots(present, [{ name: "lan", ip: "192.0.2.2" }]);
    assert.deepEqual([slots[0]?.former, removed], [present[1], [present[0]]]);
  });

  it("are emptied before a new NIC takes one from another kind of adapter", () => {
    const present = [nic(0, "lan"), nic(1, "dmz", { adapterType: "E1000" })];
    assert.deepEqual(assignSlots(present, [{ name: "lan" }, { name: "new" }, { name: "dmz" }]).removed, [present[1]]);
  });
});
