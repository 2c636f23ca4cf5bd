import assert from "node:assert/strict";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { openConnection } from "../../../../core/connection/connection";
import { skippingPauses } from "../../../../core/http/clock";
import type { VcdClient } from "../../../../providers/vcd/client/client";
import { vappPath } from "../../../../providers/vcd/client/ids";
import * as find from "../../../../providers/vcd/client/lookups";
import { getVapp, readVm } from "../../../../providers/vcd/client/vms";
import { childOf, element } from "../../../../providers/vcd/client/xml";
import { vcdSystem } from "../../../../providers/vcd/system";
import { startVcd, VCD_IDS, type VcdSimulator } from "../../../../simulators/vcd";

const DIALECTS = [
  "store-customization",
  "other-prefixes,public-host,expired-403,case-blind-queries,thin-children,tag-tasks,revoke-on-reuse,api-37.0",
];

for (const dialect of DIALECTS) {
  describe(`the Cloud Director client, against the simulator with ${dialect}`, () => {
    let sim: VcdSimulator;
    let client: VcdClient;
    let directory: string;
    const connect = (env = {}) =>
      openConnection(vcdSystem, { get: () => undefined }, { ...sim.env, ...env }).client() as Promise<VcdClient>;
    const vdcOf = (user = client) => find.findVdc(user, undefined, undefined);
    const quickly = <T>(work: () => T) => skippingPauses(() => sim.settle(), work);
    const count = (part) => sim.requests().filter(({ path }) => path.includes(part)).length;
    const tokenFile = (token) => {
      const path = join(directory, "token.json");
      fs.writeFileSync(path, JSON.stringify({ refresh_token: token }));
      return path;
    };

    before(async () => {
      sim = await startVcd({ dialect });
      directory = fs.mkdtempSync(join(tmpdir(), "vcd-"));
    });
    after(async () => {
      fs.rmSync(directory, { recursive: true });
      await sim.close();
    });
    beforeEach(async () => {
      sim.reset();
      client = await connect();
    });

    const logins = {
      password: () => ({}),
      "API token": () => ({ VCD_API_TOKEN: sim.vcd.issueApiToken() }),
      "API token file": () => ({ VCD_API_TOKEN_FILE: tokenFile(sim.vcd.issueApiToken()) }),
      "service account": () => ({ VCD_SA_TOKEN_FILE: tokenFile(sim.vcd.issueServiceAccountToken()) }),
      "System user": () => ({ VCD_SYS_ORG: "System", VCD_API_TOKEN: sim.vcd.issueApiToken("System") }),
    };
    for (const [kind, envOf] of Object.entries(logins)) {
      it(`logs in twice at once, and again on expiry: ${kind}`, async () => {
        const env = envOf();
        const users = [await connect(env), await connect(env)];
        for (const vdc of await Promise.all(users.map((user) => vdcOf(user)))) assert.equal(vdc.org, "acme");
        sim.vcd.expireLogins();
        for (const user of users) assert.equal((await getVapp(user, VCD_IDS.shop)).name, "shop");
      });
    }

    it("uses a bearer token until it expires", async () => {
      const user = await connect({ VCD_TOKEN: sim.vcd.issueBearerToken() });
      const { id } = sim.vcd.addVm({ name: "web" });
      assert.ok(await readVm(user, id, { shared: false }));
      sim.vcd.expireLogins();
      await assert.rejects(readVm(user, id, { shared: false }), /HTTP 40[13]/);
    });

    it("finds things by name and by id", async () => {
      const vdc = await vdcOf();
      assert.equal(await find.vdcAt(client, vdc.href), vdc);
      assert.equal((await find.vdcAt(await connect(), vdc.href)).org, "acme");
      assert.equal(await find.findVapp(client, vdc, "shop"), VCD_IDS.shop);
      const late = sim.vcd.addVapp("late");
      assert.equal(await find.findVapp(client, vdc, late), late);
      const names = { catalogName: "base", templateName: "two-tier" };
      for (const choice of [names, { vappTemplateId: VCD_IDS.twoVms }]) {
        const before = sim.requests().length;
        const { id, catalog, vm } = await find.findTemplate(client, { ...choice, vmNameInTemplate: "db" });
        assert.deepEqual(
          [id, catalog, vm.attrs.name, sim.requests().length - before],
          [VCD_IDS.twoVms, "base", "db", 2],
        );
      }
      const small = await find.findPolicy(client, vdc, "sizingPolicyId", "small");
      assert.deepEqual([small.id, small.memory, small.cpuCount], [VCD_IDS.sizing1024, 1024, undefined]);
      assert.deepEqual(await find.findPolicy(client, vdc, "sizingPolicyId", small.id), small);
      assert.match((await find.findDisk(client, vdc, "data")).href, /\/api\/disk\//);
      const profile = childOf(vdc.body, "VdcStorageProfiles", "VdcStorageProfile")?.attrs;
      assert.equal(find.findStorageProfile(vdc, profile?.name ?? ""), profile?.href);
    });

    it("names the argument that finds nothing, and what exists", async () => {
      const vdc = await vdcOf();
      const template = (catalogName, templateName) => find.findTemplate(client, { catalogName, templateName });
      await assert.rejects(find.findVdc(client, "ACME", undefined), /org: .*"acme"/);
      await assert.rejects(find.findVdc(client, undefined, "x"), new RegExp(`vdc: .*"${vdc.name}"`));
      await assert.rejects(find.findVapp(client, vdc, "Shop"), /vappName: .*"shop"/);
      await assert.rejects(template("bass", "debian-12"), /catalogName: .*"base"/);
      await assert.rejects(template("base", "debian*"), /templateName: .*"debian-12"/);
      await assert.rejects(find.findPolicy(client, vdc, "sizingPolicyId", "smal"), /sizingPolicyId: .*"small"/);
      await assert.rejects(find.findDisk(client, vdc, "date"), /disks: .*"data"/);
      sim.vcd.deleteTemplate(VCD_IDS.windows);
      await assert.rejects(find.findTemplate(client, { vappTemplateId: VCD_IDS.windows }), /vappTemplateId: /);
    });

    it("adds 20 VMs to one vApp at once, and finds a name with filter syntax in it", async () => {
      const { vm } = await find.findTemplate(client, { vappTemplateId: VCD_IDS.debian });
      const add = (name) => {
        const item = element("SourcedItem", {}, [element("Source", { href: vm.attrs.href, name })]);
        const body = element("RecomposeVAppParams", {}, [item]);
        const href = `${vappPath(VCD_IDS.shop)}/action/recomposeVApp`;
        const write = { method: "POST", href, type: "recomposeVAppParams", body, lock: VCD_IDS.shop };
        return client.act(write);
      };
      await quickly(() => Promise.all(Array.from({ length: 20 }, (_, index) => add(`a,;()\\ &*${index}`))));
      assert.deepEqual([sim.vcd.vms().length, count("recomposeVApp")], [20, 20]);
      assert.equal((await client.query("vm", { name: "a,;()\\ &*1" })).length, 1);
    });

    it("writes security tags", async () => {
      const { id } = sim.vcd.addVm({ name: "web" });
      const path = `/cloudapi/1.0.0/securityTags/vm/${id}`;
      const write = { method: "PUT", href: path, body: { json: { tags: ["web"] } }, lock: undefined };
      await quickly(() => client.act(write));
      assert.deepEqual(sim.vcd.vm(id).securityTags, ["web"]);
    });

    it("shares one read of a vApp, except for a VM that has been read alone", async () => {
      const ids = ["a", "b", "c"].map((name) => sim.vcd.addVm({ name }).id);
      const read = (id, shared) => readVm(client, id, { vappId: VCD_IDS.shop, shared });
      const [first] = await Promise.all(ids.map((id) => read(id, true)));
      assert.deepEqual([count("/vapp-"), count("/vm-")], [1, dialect.includes("thin-children") ? 3 : 0]);
      assert.deepEqual(Object.fromEntries(first?.vapp.networks ?? []), { lan: "org", backup: "org", private: "vapp" });
      await read(ids[0], false);
      sim.vcd.editVm("a", { name: "renamed" });
      assert.equal((await read(ids[0], true))?.vm.attrs.name, "renamed");
    });

    it("tells a deleted VM from a hidden one", async () => {
      const { id: vdcId } = await vdcOf();
      const [kept, alone] = [sim.vcd.addVm({ name: "web" }), sim.vcd.addVm({ name: "alone", vapp: null })];
      const read = ({ id, parentId }) => readVm(client, id, { vappId: parentId, vdcId, shared: false });
      assert.equal((await read(alone))?.vapp.standalone, true);
      sim.vcd.hideVm("web");
      await assert.rejects(read(kept), /still holds it/);
      for (const vm of [kept, alone]) {
        sim.vcd.deleteVm(vm.id);
        assert.equal(await read(vm), undefined);
        assert.equal(await readVm(client, vm.id, { shared: false }), undefined);
      }
    });
  });
}
