import assert from "node:assert/strict";
import { VCD_IDS } from "../../../testing";
import { describeBoth, requestsDuring } from "./classes";

const byName = (templateName, catalogName = "base") => ({ vappTemplateId: undefined, catalogName, templateName });

describeBoth("a preview of the parents of a", ({ scenario, Vm, argsOf }) => {
  scenario("warns of each one that does not exist, and of none that does", async ({ vcd, declare }) => {
    vcd.deleteTemplate(VCD_IDS.windows);
    const absent = [
      [{ vappName: "shpo" }, /warning: vappName: there is no vApp "shpo".*"shop"/],
      [{ vdc: "mian" }, /warning: vdc: there is no VDC "mian"/],
      [byName("debian-13"), /warning: templateName: there is no template "debian-13"/],
      [byName("debian-12", "bass"), /warning: catalogName: there is no catalog "bass"/],
      [{ vappTemplateId: VCD_IDS.windows }, /warning: vappTemplateId: the template .* does not exist/],
    ];
    for (const [args, words] of absent) assert.match((await declare(args).preview()).text, words);
    for (const args of [{}, byName("debian-12"), { vappName: VCD_IDS.shop }])
      assert.doesNotMatch((await declare(args).preview()).text, /warning/);
  });

  scenario("asks about a VM that exists only if it is replaced", async ({ sim, declare, apply }) => {
    await apply();
    assert.deepEqual(await requestsDuring(sim, () => declare({ description: "new" }).preview()), []);
    assert.match((await declare({ vappName: "shpo", allowReplace: true }).preview()).text, /no vApp "shpo"/);
    assert.match((await declare({ ...byName("debian-13"), allowReplace: true }).preview()).text, /no template/);
  });

  scenario("is quiet about a renamed vApp and a respelled template", async ({ sim, vcd, stack, declare, apply }) => {
    await apply({ vappTemplateId: VCD_IDS.debian });
    await apply(byName("debian-12"));
    vcd.renameVapp("shop", "store");
    await stack.refresh();
    const edited = declare({ ...byName("debian-12"), description: "new" });
    assert.deepEqual(await requestsDuring(sim, () => edited.preview()), []);
  });

  scenario("skips what is unknown, and checks the rest", async ({ stack }) => {
    stack.program(() => {
      const first = new Vm("first", argsOf({ name: "first" }));
      new Vm("second", argsOf({ vappName: first.vappId, ...byName("debian-13") }));
    });
    const { text } = await stack.preview();
    assert.deepEqual([/no vApp/.test(text), /no template/.test(text)], [false, true]);
  });

  scenario("takes no more requests for 50 VMs than for one", async ({ sim, stack }) => {
    const requestsFor = async (count) => {
      for (let n = 0; n < count; n++)
        stack.declare(`vm${n}`, Vm, argsOf({ name: `vm${n}`, vappName: `app${n}`, ...byName("debian-13") }));
      return (await requestsDuring(sim, () => stack.preview())).length;
    };
    assert.equal(await requestsFor(1), await requestsFor(50));
  });

  scenario("says nothing of what this user may not see", async ({ vcd, declare }) => {
    vcd.setRights([]);
    for (const args of [{ vappName: "theirs" }, byName("debian-12")])
      assert.doesNotMatch((await declare(args).preview()).text, /warning/);
  });

  scenario("passes while the server is down", async ({ sim, declare }) => {
    sim.inject({ fault: "reset", times: Infinity });
    assert.doesNotMatch((await declare({ vappName: "shpo" }).preview()).text, /warning/);
  });
});
