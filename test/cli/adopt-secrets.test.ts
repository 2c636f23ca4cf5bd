import assert from "node:assert/strict";
import { resolve } from "node:path";
import fc from "fast-check";
import ts from "typescript";
import { CHECKOUT } from "../../engine/checkout";
import { adopted, attribute, bridged, fixture, managed, pulumiSecret, stackExport, tfstate } from "./adopt-support";

const farm = { id: 5, name: "farm", organization: 1 };
const vm = { id: "urn:vcloud:vm:1", name: "web1", vapp_name: "shop" };

const base64 = (text, encoding = "utf8") => Buffer.from(text, encoding).toString("base64");
const shown = (value) => pulumiSecret({ plaintext: JSON.stringify(value) });

/** A resource that is not adopted, and whose attribute has no telling name. */
const marking = (value) =>
  managed("other_thing", "source", { id: "x", blob: value }, { sensitive_attributes: [[attribute("blob")]] });

const described = (description) => managed("vcd_vm", "it", { ...vm, description });
const describedInPulumi = (description) => bridged("vcd:index/vm:Vm", "it", vm.id, { name: "web1", description });
const descriptionIn = (state) => adopted(state).declared.it.args.description;

describe("adopt: what the state marks", () => {
  it("hides sensitive attributes, their copies, secret fields and telling keys", () => {
    const attributes = {
      ...vm,
      description: "hush-1",
      customization: [{ enabled: true, admin_password: "hush-2", join_domain_password: "" }],
      guest_properties: { licence: "hush-3", "user-data": "hush-4", role: "web" },
      metadata: { note: "hush-5" },
      metadata_entry: [{ key: "note", value: "hush-5" }],
    };
    const marks = [
      [attribute("description")],
      [attribute("metadata")],
      [attribute("guest_properties"), { type: "index", value: { value: "licence", type: "string" } }],
      [
        attribute("customization"),
        { type: "index", value: { value: 0, type: "number" } },
        attribute("join_domain_password"),
      ],
    ];
    const { text, report, declared } = adopted(
      tfstate(
        managed("vcd_vapp_vm", "it", attributes, { sensitive_attributes: marks }),
        managed("awx_inventory", "farm", { ...farm, variables: "db: {password: hush-6}" }),
      ),
    );
    assert.doesNotMatch(text + report, /hush/);
    assert.deepEqual(declared.it.args.customization, {
      enabled: true,
      adminPassword: "<itCustomizationAdminPassword>",
    });
    assert.equal(declared.it.args.guestProperties.role, "web");
    assert.equal(report.match(/pulumi config set --secret \w+$/gm).length, 6);
  });

  for (const content of [{ ciphertext: "v1:hush" }, { plaintext: '"hush"' }]) {
    it(`hides a Pulumi secret's ${Object.keys(content)}`, () => {
      const inputs = { name: "web1", description: pulumiSecret(content), guestProperties: pulumiSecret(content) };
      const { text, report } = adopted(stackExport(bridged("vcd:index/vm:Vm", "it", vm.id, inputs)));
      assert.doesNotMatch(text + report, /hush/);
      assert.match(text, /description: config\.requireSecret\("itDescription"\)/);
      assert.match(text, /guestProperties: config\.requireSecretObject<any>\("itGuestProperties"\)/);
    });
  }

  const WORD = "Tr0ub4dor&3";
  const COPY = `echo ${WORD} > /root/x`;
  const sources = {
    "another resource": tfstate(described(COPY), marking(WORD)),
    "a data source's map": tfstate(described(COPY), { ...marking({ a: [WORD] }), mode: "data" }),
    "a secret that is JSON": tfstate(described(COPY), marking(JSON.stringify({ a: WORD }))),
    "a secret that is base64": tfstate(described(COPY), marking(base64(WORD))),
    "an output": { ...tfstate(described(COPY)), outputs: { o: { value: WORD, sensitive: true } } },
    "a random_password of an older state": tfstate(described(COPY), managed("random_password", "p", { result: WORD })),
    "a telling key elsewhere": tfstate(described(COPY), managed("other_db", "db", { masterPwd: WORD })),
    "a credential in another text": tfstate(described(COPY), managed("other_db", "db", { a: `pg://u:${WORD}@db` })),
    "a Pulumi provider": stackExport(
      describedInPulumi(COPY),
      bridged("pulumi:providers:vcd", "p", "1", { a: shown(WORD) }),
    ),
    "a stack's output, in a nested secret": stackExport(
      describedInPulumi(COPY),
      bridged("pulumi:pulumi:Stack", "s", "", {}, { custom: false, outputs: { a: shown({ b: shown(WORD) }) } }),
    ),
    "an input whose output alone is encrypted": stackExport(
      describedInPulumi(COPY),
      bridged("a:b:C", "c", "1", { a: { b: WORD } }, { outputs: { a: pulumiSecret({ ciphertext: "v1:x" }) } }),
    ),
    "an output whose input alone is encrypted": stackExport(
      describedInPulumi(COPY),
      bridged("a:b:C", "c", "1", { a: pulumiSecret({ ciphertext: "v1:x" }) }, { outputs: { a: WORD } }),
    ),
  };
  for (const [source, state] of Object.entries(sources)) {
    it(`follows a value from ${source}`, () => assert.equal(descriptionIn(state), "<itDescription>"));
  }
  it("leaves that text readable when nothing says that it is secret", () =>
    assert.equal(descriptionIn(tfstate(described(COPY), marking("another value"))), COPY));

  it("follows any value through any two encodings", () => {
    const encodings = fc.constantFrom(
      (text) => `run ${text} now`,
      (text) => JSON.stringify({ a: text }),
      (text) => JSON.stringify(text).replace(/[&<>é]/g, (char) => `\\u00${char.charCodeAt(0).toString(16)}`),
      (text) => `echo '${text.replaceAll("'", "'\\''")}'`,
      (text) => `a: '${text.replaceAll("'", "''")}'`,
      (text) => `<a>${text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&#34;")}</a>`,
      (text) => `https://example.test/?a=${encodeURIComponent(text)}`,
      (text) => base64(text),
      (text) => `/files/x${Buffer.from(`ab ${text}`).toString("base64url")}`,
      (text) => `content: |\r\n  ${base64(`#!/bin/sh\n${text}\n`).replace(/.{12}/g, "$&\r\n  ")}`,
    );
    const secret = fc.string({
      unit: fc.constantFrom(..."aZ7'\"\\&<%$é-/+"),
      minLength: 4,
      maxLength: 90,
      size: "max",
    });
    fc.assert(
      fc.property(secret, encodings, encodings, (value, inner, outer) => {
        assert.equal(descriptionIn(tfstate(marking(value), described(outer(inner(value))))), "<itDescription>");
      }),
      { seed: 18, numRuns: 400 },
    );
  });

  it("follows a value that was indented, upper-cased or encoded for PowerShell", () => {
    const value = "first-line-of-it\nsecond-line\n";
    for (const copy of ["a: |\r\n  first-line-of-it\r\n  second-line", value.toUpperCase(), base64(value, "utf16le")]) {
      assert.equal(descriptionIn(tfstate(marking(value), described(copy))), "<itDescription>");
    }
  });

  it("looks for a very short value only as a word, or as a whole value", () => {
    const seen = (value, text) => descriptionIn(tfstate(marking(value), described(text))) === text;
    assert.deepEqual(
      [seen("abc", "echo abc"), seen("abc", "abcdef"), seen("1", "1"), seen("1", "rack 1"), seen(4821, "x4821")],
      [false, true, false, true, false],
    );
  });

  it("keeps a value out of keys, numbers, names, ids and the printed commands", () => {
    const { text, report, declared } = adopted(
      tfstate(
        marking(["s3cr3t-key", "3072", "urn:vcloud:vm:7f3a"]),
        managed("vcd_vm", "it", {
          ...vm,
          id: "urn:vcloud:vm:7f3a",
          memory: 3072,
          guest_properties: { "s3cr3t-key": "a" },
        }),
        managed("awx_inventory", "farm", farm, { index_key: "my-s3cr3t-key" }),
        managed("other_thing", "left", { id: "s3cr3t-key" }, { index_key: "s3cr3t-key" }),
      ),
    );
    assert.doesNotMatch(text + report, /s3cr3t|3072|7f3a/i);
    assert.deepEqual(declared.it.args, { name: "web1", memory: "<itMemory>", guestProperties: "<itGuestProperties>" });
    assert.deepEqual(declared.it.options, { import: "<itId>" });
    assert.match(report, /^ {2}# terraform state rm for the awx_inventory with the id 5\./m);
    assert.match(report, /^ {2}terraform state rm vcd_vm\.it$/m);
  });

  it("leaves a resource readable that a sensitive output holds whole", () => {
    const attributes = { ...vm, description: "front end" };
    const outputs = { all: { value: { a: attributes }, sensitive: true } };
    assert.equal(descriptionIn({ ...tfstate(managed("vcd_vm", "it", attributes)), outputs }), "front end");
  });

  it("writes a program that compiles when every value is secret", () => {
    const rich = {
      ...vm,
      memory: 2048,
      power_on: false,
      network: [{ type: "org", name: "lan", ip_allocation_mode: "MANUAL", ip: "10.0.0.9" }],
      metadata_entry: ["one", "two"].map((key) => ({ key, value: "123", type: "MetadataNumberValue" })),
      guest_properties: { role: "web" },
      security_tags: ["red", "blue"],
    };
    const resources = [
      ...JSON.parse(fixture("oci.tfstate")).resources,
      managed("vcd_vapp_vm", "it", rich, { sensitive_attributes: [[attribute("power_on")]] }),
      managed("awx_host", "host", { id: 101, name: "web1", inventory: 500, variables: "a: 1", group_ids: [700, 701] }),
      managed("vra_deployment", "d", {
        id: "d-1",
        name: "fern",
        project_id: "p-1",
        catalog_item_id: "c-1",
        inputs: { a: "b" },
      }),
    ];
    const { text, plan } = adopted(
      tfstate(...resources, marking(resources.map(({ instances }) => instances.map((each) => each.attributes)))),
    );
    assert.deepEqual(
      plan.leftOut.map(({ address }) => address),
      ["other_thing.source"],
    );
    assert.doesNotMatch(text, /ocid1|10\.0\.0\.9|MANUAL|2048|fern|70[01]/);

    const file = resolve(CHECKOUT, "adopted.ts");
    const options = { strict: true, skipLibCheck: true, module: ts.ModuleKind.NodeNext, types: [] };
    const host = ts.createCompilerHost(options);
    host.readFile = (name) => (resolve(name) === file ? text : ts.sys.readFile(name));
    const program = ts.createProgram([file], options, host);
    assert.equal(ts.formatDiagnostics(ts.getPreEmitDiagnostics(program, program.getSourceFile(file)), host), "");
  }).timeout(120_000);
});
