import assert from "node:assert/strict";
import { VCD_IDS } from "../../../simulators";
import { DIALECTS } from "../../../simulators/vcd/dialects";
import { SHOP, vmPath, withVcd } from "./support";

describe("Cloud Director simulator: logins and reads", () => {
  it(
    "logs in by password, and answers an empty 401 once the login expires",
    withVcd(async ({ sim, send }) => {
      const login = (password) =>
        send("POST", "/cloudapi/1.0.0/sessions", undefined, undefined, {
          authorization: `Basic ${btoa(`${sim.env.VCD_USER}@${sim.env.VCD_ORG}:${password}`)}`,
        });
      assert.equal((await login("wrong")).status, 401);
      const authorization = `bearer ${(await login(sim.env.VCD_PASSWORD)).headers["x-vmware-vcloud-access-token"]}`;
      assert.equal((await send("GET", "/api/org", undefined, undefined, { authorization })).status, 200);
      sim.vcd.expireLogins();
      const { status, data } = await send("GET", "/api/org", undefined, undefined, { authorization });
      assert.deepEqual([status, data], [401, ""]);
    }),
  );

  it(
    "spends a service account's token, but not an API token",
    withVcd(async ({ sim, send }) => {
      const exchange = async (token) =>
        (await send("POST", "/oauth/tenant/acme/token", `grant_type=refresh_token&refresh_token=${token}`)).data;
      const [api, first] = [sim.vcd.issueApiToken(), sim.vcd.issueServiceAccountToken()];
      assert.ok((await exchange(api)).access_token && (await exchange(api)).access_token);
      const second = (await exchange(first)).refresh_token;
      assert.equal((await exchange(first)).error, "invalid_grant");
      assert.ok((await exchange(second)).access_token);
    }),
  );

  it(
    "gates elements by the version of each request",
    withVcd(async ({ sim, send }) => {
      const path = vmPath(sim.vcd.addVm({ name: "web1" }));
      const at = (version) =>
        send("GET", path, undefined, undefined, { accept: `application/*+xml;version=${version}` });
      assert.match((await at("37.1")).data, /<Firmware>/);
      assert.doesNotMatch((await at("37.0")).data, /<Firmware>/);
      assert.equal((await at("12.0")).status, 406);
    }),
  );

  it(
    "escapes and pages queries",
    withVcd(async ({ sim, send, get }) => {
      for (let n = 0; n < 130; n++) sim.vcd.addVm({ name: n ? `web${n}` : "a,b;(c)" });
      const total = async (filter) => (await get(`/api/query?&type=vm&filter=${filter}`)).attribute("total");
      assert.equal(await total(encodeURIComponent("name==a\\,b\\;\\(c\\)")), "1");
      assert.equal(await total("(name==WEB12*,name==web5);isVAppTemplate==false"), "12");
      assert.equal((await send("GET", "/api/query?type=vm&filter=name==a,b")).status, 400);
      const page = await get("/api/query?type=vm&pageSize=500&filter=isVAppTemplate==false");
      assert.deepEqual([page.all("VMRecord").length, page.child("Link")?.attribute("rel")], [128, "nextPage"]);
    }),
  );

  it(
    "answers 403 for a hidden VM and for a deleted one",
    withVcd(async ({ sim, send, get }) => {
      const path = vmPath(sim.vcd.addVm({ name: "web1" }));
      sim.vcd.hideVm("web1");
      assert.equal((await send("GET", path)).status, 403);
      assert.ok((await get(SHOP)).child("Children"));
      sim.vcd.deleteVm("web1");
      assert.equal((await send("GET", path)).status, 403);
      assert.equal((await get(SHOP)).child("Children"), undefined);
    }),
  );

  it(
    "describes a VM at a real server's length, with fields that have no value and links for JSON",
    withVcd(async ({ sim, send }) => {
      const { data } = await send("GET", vmPath(sim.vcd.addVm({ name: "web1" })));
      assert.ok(data.length > 35_000, `${data.length} bytes`);
      assert.match(data, /<rasd:Caption [^>]*xsi:nil="true"/);
      assert.match(data, /vnd\.vmware\.vcloud\.vm\+json/);
    }),
  );

  it(
    "describes hardware versions and storage profiles with the elements that Go clients cannot do without",
    withVcd(async ({ send }) => {
      const read = async (href) => (await send("GET", href.slice(href.indexOf("/api/")))).data;
      const vdc = await read(`/api/vdc/${VCD_IDS.vdc.slice(-36)}`);
      assert.match(vdc, /<SupportedHardwareVersion [^>]*>vmx-19</);
      const version = await read(`/api/vdc/${VCD_IDS.vdc.slice(-36)}/hwv/vmx-19`);
      assert.match(version, /<name>vmx-19<\/name>.*<supportedOperatingSystems>.*<InternalName>debian12_64Guest</s);
      assert.match(await read(/href="([^"]*\/vdcStorageProfile\/[^"]*)"/.exec(vdc)[1]), /<IopsSettings>/);
    }),
  );

  it(
    "gives each predefined role its own rights",
    withVcd(async ({ sim, send, write }) => {
      const path = vmPath(sim.vcd.addVm({ name: "web1" }));
      const outcomes = [];
      for (const role of ["Console Access Only", "vApp User", "vApp Author"]) {
        sim.vcd.setRights(role);
        const reboot = await write("POST", `${path}/power/action/reboot`);
        outcomes.push([reboot.slice(0, 3), /IopsAllocation/.test((await send("GET", path)).data)]);
      }
      assert.deepEqual(outcomes, [
        ["403", false],
        ["suc", false],
        ["suc", true],
      ]);
      assert.throws(() => sim.vcd.setRights(["vApp: Fly"]), /unknown right/);
      assert.throws(() => sim.vcd.setRights("Pilot"), /unknown role/);
    }),
  );

  it(
    "keeps one set of lower-cased tags, by VM and by tag",
    withVcd(async ({ sim, send }) => {
      const [a, b] = ["a", "b"].map((name) => sim.vcd.addVm({ name }));
      await send("PUT", `/cloudapi/1.0.0/securityTags/vm/${a.id}`, { tags: ["Web", "db"] });
      await send("PUT", "/cloudapi/1.0.0/securityTags/tag", { tag: "WEB", entities: [b.id] });
      assert.deepEqual(
        sim.vcd.vms().map((vm) => vm.securityTags),
        [["db"], ["web"]],
      );
    }),
  );

  it(
    "serves well-formed documents under all dialects at once",
    withVcd(
      async ({ sim, get }) => {
        const vm = sim.vcd.addVm({ name: "web1", nics: [{ network: "lan" }, { network: "backup" }] });
        const read = await get(vmPath(vm));
        assert.match(read.attribute("href"), /\.invalid\//);
        assert.deepEqual(
          read
            .child("NetworkConnectionSection")
            .all("NetworkConnection")
            .map((nic) => nic.attribute("network")),
          ["backup", "lan"],
        );
        assert.equal((await get(SHOP)).child("Children").child("Vm").child("VmSpecSection"), undefined);
      },
      {
        dialect: Object.keys(DIALECTS).filter(
          (name) => !["store-customization", "api-37.0", "api-36.1"].includes(name),
        ),
      },
    ),
  );
});
