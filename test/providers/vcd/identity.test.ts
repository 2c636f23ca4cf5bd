import assert from "node:assert/strict";
import { consoleOf } from "../../../providers/cloudavenue/consoles";
import { cloudAvenueSystem } from "../../../providers/cloudavenue/system";
import { vcdSystem } from "../../../providers/vcd/system";
import { VCD_IDS } from "../../../testing";
import { CLASSES, describeBoth, fixed, requestsDuring } from "./classes";
import { writes } from "./stack";

const ids = (vcd) => vcd.vms().map(({ id }) => id);

describeBoth("the identity of a", ({ scenario, Vm, argsOf, noun, isFull }) => {
  scenario("survives when the resource becomes a get", async ({ sim, vcd, stack, apply }) => {
    await apply();
    const [id, before] = [stack.id("it"), writes(sim).length];
    await stack.declare("it", Vm, {}, { id: `${sim.env.VCD_ORG ?? sim.env.CLOUDAVENUE_ORG}.main.shop.web1` }).up();
    assert.equal(stack.id("it"), id);
    await stack.destroy();
    assert.deepEqual([ids(vcd), writes(sim).length], [[id], before]);
  });

  scenario("passes to the other class by an alias, never by an import", async ({ sim, vcd, stack, apply }) => {
    const org = sim.env.VCD_ORG ?? sim.env.CLOUDAVENUE_ORG;
    const [user, password] = ["deployer", "simulated-password"];
    for (const [system, url] of Object.entries({ vcd: `${sim.url}/api/`, cloudavenue: sim.url })) {
      for (const [key, value] of Object.entries({ url, org, user, password, vdc: "main" }))
        stack.config[`${system}:${key}`] = value;
    }
    await apply({ cpus: 2 });
    const [id, before] = [stack.id("it"), writes(sim).length];
    const other = CLASSES.find((each) => each.noun !== noun);
    const args = other.shape({ name: "web1", vappName: "shop", vappTemplateId: VCD_IDS.linuxBase, cpus: 2 });
    const { text } = await stack
      .declare("it", other.Vm, args, { import: id })
      .up({ mayFail: true, continueOnError: true });
    const [, type] = /already tracks.*aliases: \[\{ type: "(.*?)" \}\]/.exec(text) ?? assert.fail(text);
    await stack.declare("it", other.Vm, args, { aliases: [{ type }] }).up();
    await stack.assertSettled();
    assert.deepEqual([ids(vcd), stack.id("it"), writes(sim).length], [[id], id, before]);
    const next = other.shape({ name: "web1", vappName: "shop", vappTemplateId: VCD_IDS.linuxNext });
    await assert.rejects(stack.declare("it", other.Vm, next).up(), /allowReplace/);
  });

  scenario("survives a new logical name with no alias", async ({ vcd, stack, apply }) => {
    const networks = [fixed("192.0.2.50")];
    await apply({ networks });
    const id = stack.id("it");
    stack.remove("it");
    for (const name of ["web1", "web2"]) {
      stack.declare("renamed", Vm, argsOf({ name, networks }));
      assert.match((await stack.up({ mayFail: true, continueOnError: true })).text, /aliases/);
      assert.deepEqual([ids(vcd), vcd.vm(id).status], [[id], 4]);
    }
    await stack.declare("renamed", Vm, argsOf({ name: "web2", networks }), { aliases: [{ name: "it" }] }).up();
    assert.deepEqual([ids(vcd), vcd.vm(id).name], [[id], "web2"]);
  });

  scenario("is kept when an operator has repaired a failed creation", async ({ vcd, declare, apply, edit, live }) => {
    vcd.failNextTask("createVm", { leaveFailedVm: true });
    await assert.rejects(declare({ cpus: 2 }).up(), /failed in vCenter/);
    const { id } = live();
    edit({ status: 8 });
    await apply({ cpus: 2 });
    assert.deepEqual([ids(vcd), live().status, live().cpus], [[id], 4, 2]);
  });

  const byName = { vdc: "main", vappTemplateId: undefined, catalogName: "base", templateName: "debian-12" };
  const renames = {
    vappName: (vcd) => vcd.renameVapp("shop", "new"),
    vdc: (vcd) => vcd.renameVdc("new"),
    catalogName: (vcd) => vcd.renameCatalog("base", "new"),
    templateName: (vcd) => vcd.renameTemplate(VCD_IDS.debian, "new"),
    placementPolicyId: (vcd) => vcd.renamePolicy("zone-a", "new"),
  };
  for (const [field, rename] of Object.entries(renames)) {
    scenario(`stays, unwritten, when the program follows a new ${field} or does not`, async (t) => {
      const { sim, vcd, stack, apply } = t;
      const args = { ...byName, placementPolicyId: "zone-a", allowReplace: true };
      for (const refresh of [false, true]) {
        sim.reset();
        await apply(args);
        const [id, before] = [stack.id("it"), writes(sim).length];
        rename(vcd);
        await stack.assertSettled();
        await apply({ ...args, [field]: "new" }, { refresh });
        assert.deepEqual([ids(vcd), writes(sim).length], [[id], before]);
        assert.deepEqual(await requestsDuring(sim, () => stack.preview()), []);
        await stack.destroy();
      }
    });
  }

  for (const dialect of [undefined, "origin-is-vm"]) {
    scenario(
      `knows an imported VM's template under a new name, and no other${dialect ? ` (${dialect})` : ""}`,
      async ({ vcd, declare, apply, refuses }) => {
        const { id } = vcd.addVm({ name: "web1" });
        await declare(byName, { import: id }).up();
        await refuses({ ...byName, templateName: "windows-2022" }, /templateName replaces/);
        vcd.renameTemplate(VCD_IDS.debian, "bookworm");
        await apply({ ...byName, templateName: "bookworm", allowReplace: true });
        assert.deepEqual(ids(vcd), [id]);
        await refuses({ ...byName, templateName: "windows-2022" }, /templateName replaces/);
      },
      dialect,
    );
  }

  scenario("is not replaced on a template look-up that fails", async ({ sim, vcd, apply, refuses }) => {
    await apply(byName);
    vcd.renameTemplate(VCD_IDS.debian, "new");
    sim.inject({ path: "type=vAppTemplate", fault: { status: 400 } });
    await refuses({ ...byName, templateName: "new", allowReplace: true }, /HTTP 400/);
  });

  scenario("has drifted once another vApp has the declared name", async ({ vcd, stack, declare, apply, live }) => {
    await apply();
    vcd.renameVapp("shop", "former");
    const namesake = vcd.addVapp("shop");
    assert.deepEqual((await stack.preview({ refresh: true })).changes, { it: "update" });
    await assert.rejects(declare({ allowReplace: true }).up({ refresh: true }), /cannot be changed in place/);
    assert.equal(live().vappName, "former");
    await apply({ vappName: "former" });
    await apply({}, { replace: ["it"] });
    assert.deepEqual([vcd.vms().length, live().parentId], [1, namesake]);
  });

  scenario("is moved to the policy that has taken the declared name", async ({ vcd, apply, live }) => {
    await apply({ placementPolicyId: "zone-a" });
    vcd.renamePolicy("zone-a", "retired");
    const namesake = vcd.addPolicy("zone-a");
    await apply({ placementPolicyId: "zone-a" }, { refresh: true });
    assert.equal(live().placementPolicyId, namesake);
  });

  scenario("takes its VDC by id too", async ({ sim, apply }) => {
    await apply({ vdc: VCD_IDS.vdc });
    const before = writes(sim).length;
    await apply({ vdc: "main" });
    assert.equal(writes(sim).length, before);
  });

  const homes = isFull ? ["shop", undefined] : ["shop"];
  for (const vappName of homes) {
    const where = vappName ? "in a vApp" : "standalone";
    scenario(`is not taken as deleted when its vApp is no longer shared (${where})`, async (t) => {
      const { vcd, stack, apply, live } = t;
      await apply({ vappName });
      const { id, parentId } = live();
      vcd.hideVapp(parentId);
      for (const command of [() => stack.refresh(), () => stack.up({ refresh: true }), () => stack.destroy()])
        await assert.rejects(command(), new RegExp(`not taken as deleted[^]*PULUMI_STEADY_GONE=${id}`));
      vcd.hideVapp(parentId, false);
      await stack.assertSettled();
      vcd.deleteVm(id);
      await assert.rejects(stack.refresh(), /PULUMI_STEADY_GONE/);
      stack.env.PULUMI_STEADY_GONE = id;
      await stack.refresh();
      assert.equal(stack.has("it"), false);
    });

    scenario(`is known to be deleted by an administrator (${where})`, async ({ vcd, stack, apply, live }) => {
      await apply({ vappName });
      vcd.deleteVm(live().id);
      await apply({ vappName }, { refresh: true });
      vcd.deleteVapp(live().parentId);
      await stack.refresh();
      assert.equal(stack.has("it"), false);
    });

    scenario(
      `is known to be deleted by any user who deleted it (${where})`,
      async ({ sim, vcd, stack, apply }) => {
        vcd.setRole("vApp Author");
        for (const fault of [undefined, { method: "DELETE", fault: "lostReply" }]) {
          await apply({ vappName });
          if (fault) sim.inject(fault);
          await stack.destroy();
          assert.deepEqual([stack.has("it"), ids(vcd)], [false, []]);
        }
      },
      "lagging-queries",
    );
  }

  scenario("is not taken as deleted when it has moved out of sight", async ({ vcd, stack, apply, live }) => {
    await apply();
    vcd.hideVapp(vcd.addVapp("theirs"));
    vcd.moveVm(live().id, "theirs");
    await assert.rejects(stack.up({ refresh: true }), /may have moved/);
    assert.deepEqual(ids(vcd), [stack.id("it")]);
  });

  scenario("stays tracked when access is lost during its deletion", async ({ sim, vcd, stack, apply }) => {
    await apply();
    stack.settle = () => {
      sim.settle();
      vcd.hideVapp("shop");
    };
    await assert.rejects(stack.destroy(), /not taken as deleted/);
    assert.deepEqual(ids(vcd), [stack.id("it")]);
  });

  scenario("is known to be deleted from a namesake, its own or its vApp's", async ({ vcd, stack, apply }) => {
    vcd.setRole("vApp Author");
    await apply();
    vcd.deleteVapp("shop");
    vcd.addVapp("shop");
    await apply({}, { refresh: true });
    vcd.deleteVm("web1");
    vcd.addVm({ name: "web1" });
    await stack.refresh();
    assert.equal(stack.has("it"), false);
  });

  scenario("is read once before its deletion", async ({ sim, stack, apply }) => {
    await apply({ vdc: "main", guestProperties: { a: "1" }, securityTags: ["a"], placementPolicyId: "zone-a" });
    const requests = await requestsDuring(sim, () => stack.destroy());
    const reads = requests.filter(({ method, path }) => method === "GET" && !/task|versions/.test(path));
    assert.deepEqual(
      reads.map(({ path }) => path.replace(/-[\da-f-]{36}$/, "")),
      ["/api/vApp/vm", "/api/vApp/vapp"],
    );
  });
});

describe("the two classes of VM", () => {
  it("name a console alike", () => {
    const org = "cav01ev01ocb0001234";
    assert.equal(vcdSystem.server({ url: `${consoleOf(org)}/api` }, {}), cloudAvenueSystem.server({ org }, {}));
  });
});
