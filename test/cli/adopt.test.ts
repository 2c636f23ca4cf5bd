import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { adopt } from "../../cli/adopt/run";
import { readState } from "../../cli/adopt/state";
import { adopted, bridged, fixture, managed, stackExport, tfstate } from "./adopt-support";

const farm = { id: 5, name: "farm", organization: 1 };
const vm = { id: "urn:vcloud:vm:1", name: "web1", vapp_name: "shop" };

describe("adopt: the program", () => {
  it("keeps any text as text, in names, keys, values and comments", () => {
    const pieces = ['"', "'", "`", "${", "}", "\\", "\n", "\r", "\u2028", "*/", "$", "é", "😀", "__proto__", "a"];
    const text = fc.array(fc.constantFrom(...pieces), { minLength: 1, maxLength: 6 }).map((parts) => parts.join(""));
    fc.assert(
      fc.property(text, (value) => {
        const properties = Object.fromEntries([[value, value]]);
        const attributes = { ...vm, description: value, guest_properties: properties };
        const { declared } = adopted(tfstate(managed("vcd_vapp_vm", "it", attributes, { index_key: value })));
        assert.deepEqual(
          Object.values(declared).map(({ args }) => [args.description, args.guestProperties]),
          [[value, properties]],
        );
      }),
      { seed: 8, numRuns: 150 },
    );
  });

  it("gives objects whose names collide a name each", () => {
    const { declared } = adopted(
      tfstate(
        managed("awx_inventory", "a", farm, { index_key: 0 }),
        managed("awx_inventory", "a-0", { ...farm, id: 6 }),
      ),
    );
    assert.deepEqual(Object.keys(declared), ["a-0", "a-0-2"]);
  });

  it("links no id across provider configurations, and warns of them", () => {
    const host = managed(
      "awx_host",
      "h",
      { id: 1, name: "h", inventory: 5 },
      {},
      { provider: 'provider["example"].lab' },
    );
    const { text, report } = adopted(tfstate(managed("awx_inventory", "farm", farm), host));
    assert.match(text, /inventory: 5,/);
    assert.match(report, /Warning: The awx objects come from 2 provider configurations/);
  });

  it("declares a manual address, and settings that are not dormant", () => {
    const network = [{ name: "lan", ip_allocation_mode: "MANUAL", ip: "10.0.0.9", connected: false }];
    const attributes = { ...vm, network, power_on: false, customization: [{ enabled: true, change_sid: true }] };
    assert.deepEqual(adopted(tfstate(managed("vcd_vapp_vm", "it", attributes))).declared.it.args, {
      name: "web1",
      vappName: "shop",
      powerOn: false,
      networks: [{ name: "lan", ipAllocationMode: "MANUAL", ip: "10.0.0.9", connected: false }],
      customization: { enabled: true, changeSid: true },
    });
  });
});

describe("adopt: the report", () => {
  it("says why each object is left out, and lets go of none of those", () => {
    const { plan } = adopted(
      tfstate(
        managed("awx_inventory", "farm", farm),
        managed("awx_inventory", "read", farm, {}, { mode: "data" }),
        managed("awx_inventory", "old", { ...farm, id: 4 }, { deposed: "00a1" }),
        managed("awx_team", "code", { id: 1 }),
        managed("vcd_vm", "odd", { ...vm, memory: 1023 }),
        managed("vcd_vm", "uneven", { ...vm, cpus: 3, cpu_cores: 2 }),
      ),
    );
    assert.deepEqual(
      plan.released.map(({ address }) => address),
      ["awx_inventory.farm"],
    );
    assert.deepEqual(
      plan.leftOut.map(({ address, reason }) => `${address}: ${reason}`),
      [
        "data.awx_inventory.read: a data source manages nothing",
        "awx_inventory.old: a deposed object, which Terraform has yet to delete; apply there first",
        "awx_team.code: there is no resource for awx_team",
        "vcd_vm.odd: memory: must be a multiple of 4",
        "vcd_vm.uneven: cpus: must be a multiple of the cores per socket",
      ],
    );
  });

  it("quotes an address for Terraform, and then for the shell", function () {
    if (process.platform === "win32") this.skip();
    const instance = { index_key: `it's "\`a\`" \${b}` };
    const { report } = adopted(
      tfstate(managed("awx_inventory", "farm", farm, instance, { module: 'module.site["x"]' })),
    );
    const [, word] = /terraform state rm (.*)/.exec(report);
    assert.equal(
      execFileSync("sh", ["-c", `printf %s ${word}`], { encoding: "utf8" }),
      'module.site["x"].awx_inventory.farm["it\'s \\"`a`\\" $${b}"]',
    );
  });

  it("tells a Pulumi stack to let go before the import, and names inputs that have no place", () => {
    const type = "awx:index/inventory:Inventory";
    const inputs = { name: "farm", organizationId: "1", colour: "red" };
    const { report } = adopted(
      stackExport(bridged(type, "a", "5", inputs), bridged(type, "b", "6", inputs, { external: true })),
    );
    assert.match(report, /state delete .*\n\nRun `pulumi up`/);
    assert.match(report, /left out must stay in the old program/);
    assert.match(report, /Not carried over.*: colour\./);
    assert.deepEqual(report.match(/pulumi state delete .*/g), [`pulumi state delete urn:pulumi:dev::old::${type}::a`]);
  });

  describe("for a stack that cannot drop them from its state", () => {
    const type = "awx:index/inventory:Inventory";
    const inventory = (name, more = {}) => bridged(type, name, name, { name, organizationId: "1" }, more);
    const { urn } = inventory("a");
    const other = (more) => bridged("other:index:Thing", "thing", "1", {}, more);
    const reportOn = (...resources) => adopted(stackExport(...resources)).report;

    it("asks for retainOnDelete, and prints no command that could delete them", () => {
      const stacks = [
        [inventory("a", { protect: true, retainOnDelete: true })],
        [inventory("a"), inventory("b", { retainOnDelete: true }), other({ dependencies: [urn] })],
        [inventory("a"), other({ propertyDependencies: { host: [urn] } })],
        [inventory("a"), other({ parent: urn, custom: false })],
        [inventory("a"), other({ deletedWith: urn })],
      ];
      for (const resources of stacks) {
        const report = reportOn(...resources);
        assert.ok(/retainOnDelete: true/.test(report) && report.endsWith(`:\n  ${urn}\n`), report);
        assert.doesNotMatch(report, /state delete|PULUMI_STEADY_RETAINED/);
      }
      assert.match(
        reportOn(inventory("a"), inventory("b", { dependencies: [urn] })),
        /delete \S+::b\n.*delete \S+::a\n/,
      );
    });

    it("prints the last step once all are retained", () => {
      const retained = ["a", "b c"].map((name) => inventory(name, { retainOnDelete: true }));
      assert.match(
        reportOn(...retained, other({ dependencies: [urn] })),
        /^ {2}PULUMI_STEADY_RETAINED='a,b c' pulumi up$/m,
      );
    });
  });
});

describe("adopt: files", () => {
  const text = JSON.stringify(tfstate(managed("awx_inventory", "farm", { ...farm, name: "förm" })), undefined, 2);

  it("reads a byte order mark, CRLF and UTF-16", () => {
    const saved = `\ufeff${text.replaceAll("\n", "\r\n")}`;
    for (const bytes of [Buffer.from(saved), Buffer.from(saved, "utf16le"), Buffer.from(saved, "utf16le").swap16()]) {
      assert.deepEqual(readState(bytes), readState(Buffer.from(text)));
    }
  });

  it("names the cause for anything else", () => {
    for (const [bytes, cause] of [
      [Buffer.from(text, "latin1"), /not UTF-8/],
      [Buffer.from(text, "utf16le"), /not UTF-8/],
      [Buffer.from(" "), /empty/],
      [Buffer.from(text.slice(0, -20)), /not valid JSON/],
      [Buffer.from("[]"), /not a state/],
      [Buffer.from('{"version":3,"terraform_version":"0.11.0"}'), /version is not the whole number 4/],
      [Buffer.from('{"version":4,"resources":[{}]}'), /resources\[0\] lacks/],
    ] as const) {
      assert.throws(() => readState(bytes), cause);
    }
  });

  it("overwrites no file unasked, and never the state", async () => {
    const folder = mkdtempSync(join(tmpdir(), "adopt-"));
    const [state, out] = [join(folder, "state"), join(folder, "index.ts")];
    try {
      writeFileSync(state, fixture("oci.tfstate"));
      writeFileSync(out, "mine");
      await assert.rejects(adopt(state, { out }), /already exists/);
      await assert.rejects(adopt(state, { out: state, force: true }), /names the state file/);
      assert.deepEqual([readFileSync(out, "utf8"), readFileSync(state, "utf8")], ["mine", fixture("oci.tfstate")]);
    } finally {
      rmSync(folder, { recursive: true });
    }
  });
});
