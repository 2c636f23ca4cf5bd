import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { save } from "../../cli/up/save";
import { Lock } from "../../core/lock/entry";
import { lockPathFrom, readLock } from "../../core/lock/file";
import { formatLock, parseLock } from "../../core/lock/format";
import { settling } from "../../core/lock/transform";
import { DORMANT, entry, FOLDED, lockOf, TYPE } from "../cli/up-support";

const TEXT = formatLock(lockOf(FOLDED));

describe("steady.lock.json", () => {
  let dir = "";
  let path = "";
  beforeEach(() => {
    dir = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
    path = join(dir, "steady.lock.json");
  });
  afterEach(() => rmSync(dir, { recursive: true }));

  it("lies beside the nearest project file", () => {
    mkdirSync(join(dir, "a/b"), { recursive: true });
    writeFileSync(join(dir, "Pulumi.yml"), "");
    assert.equal(lockPathFrom(join(dir, "a/b")), path);
  });

  it("is the same text in whatever order its entries were learned", () => {
    const entries = ["b", "B", "a", "ä"].map((resource) => ({ ...FOLDED, resource }));
    const text = formatLock(new Lock(new Map(Object.entries({ prod: entries, none: [], dev: [DORMANT] }))));
    assert.equal(formatLock(new Lock(new Map(Object.entries({ dev: [DORMANT], prod: entries.toReversed() })))), text);
    assert.deepEqual(text.match(/(?<="resource": ").|dev|prod|none/g), ["dev", "a", "prod", "B", "a", "b", "ä"]);
    assert.equal(formatLock(parseLock(text)), text);
  });

  for (const [title, bytes] of Object.entries({
    "a byte order mark and CRLF": `\ufeff${TEXT.replaceAll("\n", "\r\n")}`,
    "UTF-16": Buffer.from(`\ufeff${TEXT}`, "utf16le"),
    "other spacing, and an entry twice": JSON.stringify({ stacks: { dev: [FOLDED, FOLDED] }, version: 1 }),
  })) {
    it(`is read with ${title}, and not rewritten for that`, async () => {
      writeFileSync(path, bytes);
      assert.deepEqual(readLock(path).stacks.get("dev"), [FOLDED]);
      assert.equal(await save(path, { stack: "dev", entries: [FOLDED] }), false);
      assert.deepEqual(readFileSync(path), Buffer.from(bytes));
    });
  }

  const edited = (from, to) => TEXT.replace(from, to);
  for (const [text, expected] of [
    ["", /line 1: the text is not valid JSON/],
    [edited('"Web"', "hunter"), /line 9: the text is not valid JSON/],
    [edited('"Web",', '"hunter"'), /line 10: the text is not valid JSON/],
    [edited("      }\n", "      },\n"), /line 15: the text is not valid JSON/],
    [TEXT.slice(0, TEXT.indexOf('"path"')), /line [78]: the text is not valid JSON/],
    [edited('        "path"', '=======\r\n        "path"'), /line 8: a merge conflict is not resolved/],
    ["[]", /the top level must be an object/],
    [edited("1,", "2,"), /version is too new; upgrade/],
    [edited('"stacks"', '"stack"'), /stack is unknown; use version, stacks/],
    ['{"version":1,"stacks":{"a.b":{}}}', /stacks\["a\.b"\] must be a list/],
    [edited('"resource": "a",', ""), /stacks\.dev\[0\]\.resource must be text/],
    [edited('"live"', '"lives"'), /stacks\.dev\[0\]\.lives is unknown/],
    [edited('"path": "v"', '"path": "v[x"'), /stacks\.dev\[0\]\.path must be a property path/],
    [edited('"kind": "caseInsensitive",', ""), /stacks\.dev\[0\]\.live needs a kind/],
    [edited('"Web"', "[".repeat(100_000)), /nested deeper than the limit/],
  ]) {
    it(`is refused with ${expected}`, () => {
      writeFileSync(path, text);
      assert.throws(
        () => readLock(path),
        ({ message }) => message.startsWith(`${path}: `) && expected.test(message) && !/hunter/.test(message),
      );
    });
  }

  it("is not made for a stack that settles, and keeps what other stacks write at the same time", async () => {
    assert.deepEqual([await save(path, { stack: "dev", entries: [] }), readdirSync(dir)], [false, []]);
    await Promise.all(["a", "__proto__", "c"].map((stack) => save(path, { stack, entries: [FOLDED] })));
    assert.deepEqual(
      [[...readLock(path).stacks.keys()], readdirSync(dir)],
      [["__proto__", "a", "c"], ["steady.lock.json"]],
    );
  });
});

describe("the transform of settle()", () => {
  const parentOf = (types) => ({ urn: pulumi.output(`urn:pulumi:dev::test::${types}::parent`) });
  async function rewritten(entries, props, { stack = "dev", name = "a", parent = "pulumi:pulumi:Stack" } = {}) {
    const transform = settling(lockOf(...entries), stack, () => undefined);
    return (await transform({ type: TYPE, name, custom: true, props, opts: { parent: parentOf(parent) } }))?.props;
  }

  it("rewrites a recorded value, and nothing beside it", async () => {
    const props = { v: "Web", w: "Web", list: [{ v: "Web" }, { v: "Web" }] };
    const entries = [FOLDED, { ...FOLDED, path: "list[1].v" }];
    assert.deepEqual(await rewritten(entries, props), { v: "web", w: "Web", list: [{ v: "Web" }, { v: "web" }] });
    assert.equal(props.v, "Web");
  });

  it("leaves another value, resource, parent or stack alone, and an entry that is no respelling", async () => {
    assert.equal(await rewritten([FOLDED], { v: "WEB" }), undefined);
    for (const elsewhere of [{ name: "b" }, { parent: "my:index:Site" }, { stack: "prod" }])
      assert.equal(await rewritten([FOLDED], { v: "Web" }, elsewhere), undefined);
    assert.equal(await rewritten([DORMANT], { v: true }), undefined);
    assert.deepEqual(await rewritten([{ ...FOLDED, parent: "a:b:C$d:e:F" }], { v: "Web" }, { parent: "a:b:C$d:e:F" }), {
      v: "web",
    });
  });

  it("drops and adds an empty value, and knows a number that the provider's check makes text", async () => {
    const entries = [
      entry({ declared: [], kind: "empty" }),
      entry({ path: "m.k", live: "", kind: "empty" }),
      entry({ path: "t", declared: "60", live: "1m", kind: "duration" }),
    ];
    assert.deepEqual(await rewritten(entries, { v: [], m: {}, t: 60 }), { v: undefined, m: { k: "" }, t: "1m" });
    assert.equal(await rewritten(entries, {}), undefined);
  });

  it("keeps a secret secret, and an unknown unknown", async () => {
    const { v, m } = await rewritten([FOLDED, { ...FOLDED, path: "m.v" }], {
      v: pulumi.output(pulumi.unknown),
      m: pulumi.secret({ v: "Web" }),
    });
    assert.deepEqual([await v.isKnown, await m.isSecret, await m.promise()], [false, true, { v: "web" }]);
  });
});
