import assert from "node:assert/strict";
import { IndependentDisk, Vapp, VappOrgNetwork } from "../../../providers/vcd";
import { scenario } from "./stack";

const NAMES = Array.from({ length: 24 }, (_, at) => `new-${at}`);

async function readsOfVdc(sim, work) {
  const before = sim.requests().length;
  await work();
  return sim
    .requests()
    .slice(before)
    .filter(({ method, path }) => method === "GET" && /\/vdc\/[^/]+$/.test(path)).length;
}

describe("creations that run side by side", function () {
  this.timeout(60_000);

  scenario("share their reads of the VDC, which lists every vApp and disk", async ({ sim, vcd, stack }) => {
    for (const [kind, resource, args] of [
      ["vapp", Vapp, (name) => ({ name })],
      ["disk", IndependentDisk, (name) => ({ name, sizeInMb: 16 })],
      ["network", VappOrgNetwork, (vappName) => ({ vappName, orgNetworkName: "lan" })],
    ]) {
      for (const name of NAMES) stack.declare(`${kind} ${name}`, resource, args(name));
      const reads = await readsOfVdc(sim, () => stack.up({ parallel: NAMES.length }));
      assert.ok(reads <= NAMES.length / 2, `${kind}: ${reads} reads`);
    }
    for (const all of [vcd.vapps(), vcd.disks()])
      assert.equal(all.filter(({ name }) => NAMES.includes(name)).length, 24);
  });

  scenario("still see a disk that someone made after an earlier read", async ({ vcd, stack }) => {
    stack.declare("first", IndependentDisk, { name: "first", sizeInMb: 16 });
    let theirs: string | undefined;
    const late = (output) => {
      if (output("first", "id")) theirs ??= vcd.addDisk("late");
      return { name: "late", sizeInMb: 16 };
    };
    await assert.rejects(stack.declare("late", IndependentDisk, late, { dependsOn: ["first"] }).up(), /it is taken/);
    assert.ok(theirs);
    assert.equal(vcd.disks().filter(({ name }) => name === "late").length, 1);
  });
});
