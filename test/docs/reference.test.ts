import assert from "node:assert/strict";
import { marked } from "marked";
import { list, map, members, object } from "../../core/schema/collections";
import { boolean, integer, text } from "../../core/schema/scalars";
import { code, prose, table } from "../../scripts/reference/markdown";
import { fillRegions, GENERATED, pageOf } from "../../scripts/reference/page";
import { argumentRows, settingsTable } from "../../scripts/reference/tables";

const region = (name, content = "\n") => `<!-- generated: ${name} -->${content}<!-- end generated -->`;

describe("the generated reference", () => {
  for (const system of GENERATED) {
    it(`is up to date for ${system}`, () => {
      const { name, stored, current } = pageOf(system);
      assert.equal(stored, current, `${name} is out of date: run \`npm run docs -- ${system}\``);
    });
  }

  it("lists nested arguments, with the traits that they inherit", () => {
    const rows = argumentRows({
      disks: members(object({ bus: integer({ required: true }), size: integer({ onChange: () => "update" }) }), {
        by: ["bus"],
        onChange: "restart",
      }),
      guest: object({ force: boolean({ role: "trigger" }), user: text({ aliases: ["login"] }) }, { secret: true }),
      pools: map(list(object({ zone: text({ onChange: { refuse: "It is fixed." } }) }))),
      keys: map(text({ secret: true, onChange: "replace" })),
    });
    assert.deepEqual(
      rows.map((row) => Object.values(row).join("|")),
      [
        "`disks`|list of object, owned by bus|||restart||",
        "`disks[].bus`|integer|yes||restart||",
        "`disks[].size`|integer|||depends on the change||",
        "`guest`|object|||update|yes|",
        "`guest.force`|boolean|||update; acts once, when turned on|yes|",
        "`guest.user`|text||`login`|update|yes|",
        "`pools`|map of list of object, owned by key|||update||",
        "`pools.*[].zone`|text|||refused: It is fixed.||",
        "`keys`|map of text, owned by key|||replace|yes|",
      ],
    );
  });

  it("marks a setting's names of the opposite sense", () => {
    const settings = { verify: { doc: "Checks.", type: "boolean", aliases: ["!insecure"], env: ["A", "!B"] } };
    assert.equal(
      settingsTable({ name: "x", settings }).split("\n")[2],
      "| `x:verify`, `x:insecure` (opposite) | `A`, `B` (opposite) | boolean | Checks. |",
    );
  });

  it("keeps a doc's text as text, and its code spans as code", () => {
    const html = marked.parse(table([{ A: prose("a|b\n*c* <d> [e](f) &lt; `g|_h_` ` \\"), B: code("`i`|") }]));
    assert.deepEqual(html.match(/(?<=<td>).*(?=<\/td>)/g), [
      "a|b *c* &lt;d&gt; [e](f) &amp;lt; <code>g|_h_</code> ` \\",
      "<code>`i`|</code>",
    ]);
  });

  it("replaces only what lies between the markers, in the page's line endings", () => {
    const filled = fillRegions(`one\r\n${region("a", "stale")}\r\ntwo`, { a: "$& x\ny" });
    assert.equal(filled, `one\r\n${region("a", "\r\n\r\n$& x\r\ny\r\n\r\n")}\r\ntwo`);
    assert.equal(fillRegions(filled, { a: "$& x\ny" }), filled);
  });

  it("refuses missing, unclosed, repeated and unknown markers", () => {
    const regions = { a: "", b: "" };
    assert.throws(() => fillRegions(region("a"), regions), /needs the line <!-- generated: b -->/);
    assert.throws(() => fillRegions(`<!-- generated: a -->\nprose\n${region("b")}`, regions), /generated: a/);
    assert.throws(() => fillRegions(region("a") + region("a") + region("b"), regions), /repeated/);
    assert.throws(() => fillRegions(region("c"), regions), /generated: c --> is unknown/);
    assert.throws(() => pageOf("nope"), /no such system; choose from .*awx/);
  });
});
