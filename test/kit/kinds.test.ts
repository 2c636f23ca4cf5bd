import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { tidied } from "../../core/kinds/catalogue";
import { object } from "../../core/schema/collections";
import { compare, writesIn } from "../../core/schema/compare";
import type { Values } from "../../core/schema/field";
import { parseArgs } from "../../core/schema/parse";
import { UNKNOWN } from "../../core/values/unknown";
import { boolean, caseless, comparedAs, instant, integer, ipAddress, kinds, kindsEquating, number } from "../../kit";

const pairs = [
  ...JSON.parse(readFileSync(join(__dirname, "../data/pairs.json"), "utf8")),
  { kind: "awxVariables", a: "a: yes", b: '{"a": true}', equal: true },
  { kind: "awxVariables", a: "a: yes", b: '{"a": "yes"}', equal: false },
  { kind: "finalSlash", a: "auth/ldap/", b: "auth/ldap", equal: true },
  { kind: "finalSlash", a: "auth/ldap//", b: "auth/ldap/", equal: false },
  { kind: "text", a: "a\r\nb\r\n", b: "a\nb", equal: true },
  { kind: "text", a: " a", b: "a", equal: false },
];

const read = (kind, value) => parseArgs(object({ value: comparedAs(kind) }), { value });

function writes(field, desired, value) {
  const tree = compare(object({ value: field }), {
    desired,
    lastApplied: desired,
    live: { value },
    names: {},
  });
  return writesIn(tree).map(({ path }) => path);
}

describe("comparedAs", () => {
  for (const kind of kinds) {
    it(`${kind} settles on a respelling and shows a real change`, () => {
      const outcomes = new Set();
      for (const { a, b, equal, id } of pairs.filter((pair) => pair.kind === kind)) {
        for (const [given, live] of [
          [a, b],
          [b, a],
        ]) {
          const { args, problems } = read(kind, given);
          if (equal) assert.deepEqual(problems, [], id);
          // A program's leading zeros and outer spaces are dropped, so it then declares another value.
          if (args.value === undefined || problems.length > 0 || tidied(kind, given) !== given) continue;
          assert.deepEqual(writes(comparedAs(kind), args, live), equal ? [] : [["value"]], id);
          outcomes.add(equal);
        }
      }
      assert.equal(outcomes.size, 2);
    });
  }

  it("sends the program's spelling, and lets an unknown pass", () => {
    assert.deepEqual(read("duration", "90m").args, { value: "90m" });
    assert.deepEqual(read("boolean", "False").args, { value: false });
    assert.deepEqual(read("set", [UNKNOWN, UNKNOWN]).problems, []);
  });

  it("refuses what is not of the kind, with the cause and without the value", () => {
    const bomb = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`).join("\n");
    for (const [kind, value, reason] of [
      ["json", '{"hunter2":\n1,}', /line 2.*not valid JSON/],
      ["json", "\ufeff{}", /byte order mark/],
      ["json", " ".repeat(33 * 2 ** 20), /larger than the limit/],
      ["yaml", "hunter2: 1\nhunter2: 2", /line 2: a key is repeated/],
      ["yaml", `a0: &a0 hunter2\n${bomb}`, /aliases/],
      ["yaml11", "[".repeat(100_000), /nested deeper/],
      ["yaml", "```yaml\na: 1\n```", /line 1 has a Markdown fence/],
      ["json", "{\n// hunter2\n}", /line 2 has a .* comment/],
      ["set", ["hunter2", "hunter2"], /twice/],
      ["pem", "-----BEGIN X-----\nhunter2", /do not pair up/],
      ["number", "0x10", /decimal number/],
    ] as const) {
      const [problem] = read(kind, value).problems;
      assert.deepEqual(problem?.path, ["value"]);
      assert.match(problem.reason, reason);
      assert.doesNotMatch(problem.reason, /hunter2/);
    }
  });

  it("keeps options, and infers types", () => {
    const fields = { on: comparedAs("boolean", { required: true }), at: comparedAs("ip") };
    // @ts-expect-error An address is text.
    const values: Values<typeof fields> = { on: true, at: 1 };
    assert.equal(parseArgs(object(fields), values).problems.length, 1);
    assert.deepEqual(fields.on.options, { required: true });
  });
});

describe("a field and the kind behind it", () => {
  const parse = (field, value) => parseArgs(object({ value: field }), { value });

  // What a program gives, a spelling of it on the server, and values there that differ.
  for (const [field, kind, rows, refused] of [
    [
      number(),
      "number",
      [
        ["010", 10, 8, "010"],
        ["1e3", "1000.0", 100, "1,000"],
        [" +1.50 ", 1.5, "1.5000000000000000001"],
        ["-00.5", "-.5", 0.5],
        [0, "0", "", false],
      ],
      ["0x10", "1_000", "1 000", "12abc", "Infinity", true],
    ],
    [boolean(), "boolean", [[" True ", "TRUE", false, "yes", 1]], ["yes", 1]],
    [ipAddress(), "ip", [[" 2001:0DB8::1", "2001:db8:0::1", "2001:db8::2"]], ["010.0.0.1", "10.1"]],
    [
      caseless(),
      "caseInsensitive",
      [
        ["Kelvin", "KELVIN", "\u212aelvin"],
        ["İzmir", "İzmir".toLowerCase(), "izmir"],
      ],
      [1],
    ],
    [
      instant({}),
      "timestamp",
      [
        ["2030-06-01 14:00+0200", "2030-06-01T12:00:00.000Z", "2030-06-01T14:00:00Z"],
        ["2030-06-01T24:00Z", "2030-06-02T00:00:00Z", "2030-06-01T00:00:00Z"],
      ],
      ["2030-02-30T00:00:00Z", "2030-06-01T12:00:00", "2030-06-01T24:00:01Z", "June 2030"],
    ],
  ]) {
    it(`agree on what a ${kind} is`, () => {
      for (const each of [field, comparedAs(kind)]) {
        for (const [given, respelled, ...others] of rows) {
          const { args, problems } = parse(each, given);
          assert.deepEqual([problems, writes(each, args, respelled)], [[], []], String(given));
          for (const other of others) assert.deepEqual(writes(each, args, other), [["value"]], `${given}, ${other}`);
        }
        for (const given of refused) assert.equal(parse(each, given).problems.length, 1, String(given));
      }
    });
  }

  it("keep a number within what the field can hold", () => {
    assert.deepEqual(parse(integer(), "1e3").args, { value: 1000 });
    assert.match(parse(integer(), "1e-3").problems[0].reason, /whole number/);
    assert.match(parse(number(), "1e999").problems[0].reason, /must be a number/);
  });
});

describe("kindsEquating", () => {
  for (const [a, b, expected] of [
    ["2001:0DB8::/32", "2001:db8::/32", ["cidr"]],
    ["2001:DB8::1", "2001:db8::1", ["ip", "cidr", "caseInsensitive"]],
    ["auth/ldap/", "auth/ldap", ["finalSlash"]],
    ["https://a.test/", "https://a.test", ["url", "finalSlash"]],
    ["1e3", 1000, ["number"]],
    ["1h", 3600, ["duration"]],
    ["1Ki", "1024", ["quantity"]],
    ["a: 1", "{a: 1}", ["yaml"]],
    [null, [], ["empty"]],
    ["01234", "1234", []],
    ["0.00000000001", "0.00000000002", []],
    ["/", "", []],
    ["echo a # one", "echo a # two", []],
    ["a: yes", "a: true", []],
    ["2001:db8::/32", "2001:db8::/48", []],
  ]) {
    it(`finds ${expected.join(" and ") || "no kind"} for ${JSON.stringify(a)} and ${JSON.stringify(b)}`, () => {
      assert.deepEqual([kindsEquating(a, b), kindsEquating(b, a)], [expected, expected]);
    });
  }
});
