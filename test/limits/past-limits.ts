// Feeds each reader input past each limit, and prints the refusals as JSON. It is run with a small heap.
import {
  MAX_COLLECTIONS,
  MAX_DECLARED_BYTES,
  MAX_DOCUMENT_BYTES,
  MAX_OWNED_KEYS,
  MAX_VALUES,
  MAX_YAML_TOKENS,
} from "../../core/values/limits";
import { awx, vcd, vra } from "../../index";
import { comparedAs } from "../../kit";
import { startVcd, TestStack } from "../../testing";
import { base as baseVm } from "../providers/vcd/stack";

const DEEP = 1_000_000;
const padding = () => "x".repeat(MAX_DOCUMENT_BYTES);
const levels = (line) => Array.from({ length: 20 }, (_, n) => line(n));
const aliases = (wrap) =>
  ["a0: &a0 {x: 1}", ...levels((n) => `a${n + 1}: &a${n + 1} ${wrap(Array(9).fill(`*a${n}`).join(", "))}`)].join("\n");
const nest = (depth, wrap) => ({ a: Array.from({ length: depth }).reduce(wrap, 1) });

const JSON_TEXTS = {
  "size of JSON": () => `{"a": "${padding()}"}`,
  "nesting of JSON": () => `{"a": ${"[".repeat(DEEP)}${"]".repeat(DEEP)}}`,
  "nesting of JSON by one level": () => `{"a": ${"[".repeat(100)}${"]".repeat(100)}}`,
};
const YAML_TEXTS = {
  ...JSON_TEXTS,
  "size of YAML": () => "a: 1\n".repeat(MAX_DOCUMENT_BYTES / 4),
  "nesting of YAML": () => `a:\n${"- ".repeat(DEEP)}1`,
  "aliases in lists": () => aliases((items) => `[${items}]`),
  "aliases in merges": () => aliases((items) => `{<<: [${items}]}`),
  "size through aliases": () => `a: [&a ${"x".repeat(1_000_000)}${", *a".repeat(90)}]`,
};
const TOKENS = { "tokens of YAML": () => `[${"{},".repeat(MAX_YAML_TOKENS)}]` };
const OBJECTS = {
  "size of an object": () => ({ a: padding(), b: "x" }),
  "nesting of an object": () => nest(10_000, (inner) => [inner]),
  "aliases of an object": () => nest(60, (inner) => [inner, inner]),
};
const DECLARED = {
  "size of declared text": () => `a: ${"x".repeat(MAX_DECLARED_BYTES)}`,
  "size of declared keys": () => ({ ["x".repeat(MAX_DECLARED_BYTES)]: "x" }),
  "values in JSON": () => `{"a": [${"{},".repeat(3 * MAX_VALUES)}1]}`,
  "maps in JSON": () => `{"a": [${"{},".repeat(MAX_COLLECTIONS)}1]}`,
  "keys in JSON": () => `{${Array.from({ length: MAX_OWNED_KEYS + 1 }, (_, n) => `"k${n}": 1`)}}`,
};
const XML_TEXTS = {
  "size of XML": () => `<a>${"<b/>".repeat(MAX_DOCUMENT_BYTES / 4)}</a>`,
  "nesting of XML": () => "<a>".repeat(DEEP) + "</a>".repeat(DEEP),
  "entities of XML": () =>
    `<!DOCTYPE a [<!ENTITY e0 "x">${levels((n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(9)}">`).join("")}]><a>&e20;</a>`,
};

async function main() {
  const sim = await startVcd({ manual: true });
  // A preview of a new resource sends no request.
  const env = { CONTROLLER_HOST: sim.url, CONTROLLER_OAUTH_TOKEN: "none", VRA_URL: sim.url, VRA_REFRESH_TOKEN: "none" };
  const preview = (resource, args) => new TestStack({ env }).declare("it", resource, args).preview();
  const deployment = (args) => preview(vra.Deployment, { name: "it", project: "Garden", ...args });
  const kind = (name) => (text) => comparedAs(name).shape.parse(text);
  // This kind folds each merge as it reads it, so merges never multiply.
  const { "aliases in merges": _, ...unmerged } = YAML_TEXTS;
  const readers = {
    "AWX variables": [
      { ...YAML_TEXTS, ...OBJECTS, ...DECLARED },
      (variables) => preview(awx.Inventory, { name: "it", organization: "Default", variables }),
    ],
    "vRA blueprintContent": [{ ...YAML_TEXTS, ...TOKENS }, (blueprintContent) => deployment({ blueprintContent })],
    "vRA inputs": [OBJECTS, (value) => deployment({ catalogItem: "small-vm", inputs: { value } })],
    "kind json": [JSON_TEXTS, kind("json")],
    "kind iamPolicy": [JSON_TEXTS, kind("iamPolicy")],
    "kind yaml": [{ ...YAML_TEXTS, ...TOKENS }, kind("yaml")],
    "kind yaml11": [unmerged, kind("yaml11")],
    "kind awxVariables": [{ ...YAML_TEXTS, ...OBJECTS }, kind("awxVariables")],
    "kind set": [OBJECTS, (value) => kind("set")([value])],
    "VCD reply": [
      XML_TEXTS,
      (body) => {
        sim.reset();
        sim.inject({ method: "GET", path: "/api/vdc/", times: Infinity, fault: { status: 200, body } });
        return new TestStack(sim).declare("it", vcd.Vm, baseVm).up();
      },
    ],
  };
  for (const [reader, [inputs, read]] of Object.entries(readers)) {
    for (const [input, make] of Object.entries(inputs)) {
      const given = make();
      const start = performance.now();
      let refusal = "";
      try {
        await read(given);
      } catch (error) {
        refusal = error.message.slice(0, 1000);
      }
      console.log(JSON.stringify({ ms: Math.round(performance.now() - start), reader, input, refusal }));
    }
  }
  await sim.close();
}

void main();
