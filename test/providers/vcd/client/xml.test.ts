import assert from "node:assert/strict";
import fc from "fast-check";
import { MAX_DOCUMENT_BYTES, MAX_NESTING } from "../../../../core/values/limits";
import { childOf, element, leaf, linkOf, textOf } from "../../../../providers/vcd/client/xml";
import { parseXml, serializeXml } from "../../../../providers/vcd/client/xml-codec";

const VCLOUD = "http://www.vmware.com/vcloud/v1.5";
const vm = (inner) => `<Vm xmlns="${VCLOUD}">${inner}</Vm>`;

describe("Cloud Director XML", () => {
  it("names things by namespace, and keeps foreign ones through a round trip", () => {
    const xml = parseXml(
      `<v:Vm xmlns:v="${VCLOUD}" xmlns:ns9="http://schemas.dmtf.org/ovf/envelope/1" xmlns:ovf="urn:other"
        xmlns:i="http://www.w3.org/2001/XMLSchema-instance"><ns9:Info ns9:key="k" v:disk="d" xml:lang="en"/>
        <ovf:Info ovf:a="1" i:type="ovf:T"/><v:TypedValue i:type="v:MetadataStringValue"/><plain><v:Back/></plain></v:Vm>`,
    );
    assert.deepEqual(
      xml.children.map(({ name, attrs }) => [name, attrs]),
      [
        ["ovf:Info", { "ovf:key": "k", "vcloud:disk": "d", "xml:lang": "en" }],
        ["{urn:other}Info", { "{urn:other}a": "1", "xsi:type": "{urn:other}T" }],
        ["TypedValue", { "xsi:type": "MetadataStringValue" }],
        ["{}plain", {}],
      ],
    );
    assert.deepEqual(parseXml(serializeXml(xml)), xml);
  });

  it("carries any text in elements and attributes", () => {
    const tricky = fc.constantFrom(..."\r\n\t &<>\"'é😀\u0085\u2028\uFFFD\uFEFF", "]]>", "&amp;", "007", "<!DOCTYPE");
    const roundTrip = (text) => {
      const xml = element("Vm", { name: text, "ovf:value": text }, [leaf("Script", text)]);
      assert.deepEqual(parseXml(serializeXml(xml)), xml);
    };
    fc.assert(fc.property(fc.string({ unit: tricky }), roundTrip), { seed: 1, numRuns: 300 });
    assert.match(serializeXml(element("Vm", { a: "\n\t" }, [leaf("S", "\r\n")])), /a="&#10;&#9;".*<S>&#13;\n<\/S>/);
  });

  it("folds only CR LF and CR", () => {
    const xml = parseXml(`\uFEFF${vm("<S> a\r\nb\rc\u0085\u2028<![CDATA[<!DOCTYPE x>]]> </S>")}`);
    assert.equal(textOf(xml, "S"), " a\nb\nc\u0085\u2028<!DOCTYPE x> ");
  });

  it("reads a control character that a server has let through, and a byte order mark", () => {
    const { attrs, text } = parseXml('\uFEFF<a b="x\u0007">y\u001b<![CDATA[<z>]]></a>');
    assert.deepEqual([attrs.b, text], ["x\u0007", "y\u001b<z>"]);
  });

  it("names the element that holds what XML cannot carry", () => {
    assert.throws(() => serializeXml(element("Vm", {}, [leaf("Description", "a\u001b")])), /Description.*U\+001B/);
  });

  it("refuses DTDs, entities and broken documents without quoting them", () => {
    assert.throws(() => parseXml(`<!DOCTYPE Vm [<!ENTITY a "b">]>${vm("&a;")}`), /DTD/);
    for (const text of ["", vm("&hunter2;"), vm("<hunter2>"), vm("<a b=hunter2/>"), `${vm("")}hunter2`])
      assert.throws(() => parseXml(text), { message: "the document is not well-formed XML" });
  });

  it("refuses documents past the limits", () => {
    const nested = (depth) => vm('<a b="/>">'.repeat(depth - 1) + "</a>".repeat(depth - 1));
    assert.ok(childOf(parseXml(nested(MAX_NESTING)), "a", "a"));
    assert.throws(() => parseXml(nested(MAX_NESTING + 1)), /nested deeper/);
    assert.throws(() => parseXml(vm("x".repeat(MAX_DOCUMENT_BYTES))), /larger than/);
  });

  it("finds a link by its short type in any case", () => {
    const link = (type) => element("Link", { rel: "up", type: `application/vnd.vmware.vcloud.${type}` });
    const xml = element("Vm", {}, [link("vAppTemplate+xml"), link("vapp+xml;version=37.0")]);
    assert.equal(linkOf(xml, "up", "vApp"), xml.children[1]);
    assert.equal(linkOf(xml, "down"), undefined);
  });
});
