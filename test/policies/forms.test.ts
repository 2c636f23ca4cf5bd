import assert from "node:assert/strict";
import fc from "fast-check";
import { withValueAt } from "../../core/values/path";
import { UNKNOWN } from "../../core/values/unknown";
import type { Value, ValueMap } from "../../core/values/value";
import { respelled, SPELLINGS } from "../../policies/forms";
import { remedies } from "../../policies/remedies";
import type { Form, Row } from "../../policies/tables/rows";

/** A form, values with what it makes of them, and values that it leaves alone. */
const EXAMPLES: [Form, [Value, Value][], Value[]][] = [
  ["lowerCase", [["AbC", "abc"]], [7]],
  ["upperCase", [["tcp", "TCP"]], []],
  ["finalDot", [["a.example", "a.example."]], [""]],
  ["noFinalDot", [["a.example..", "a.example"]], ["."]],
  ["finalSlash", [["a/b", "a/b/"]], [""]],
  ["noFinalSlash", [["a/b/", "a/b"]], ["/"]],
  [
    "hostPrefix",
    [
      ["10.0.0.1", "10.0.0.1/32"],
      ["::1", "::1/128"],
    ],
    ["10.0.0.0/8", "any", "10.1"],
  ],
  [
    "noHostPrefix",
    [
      ["10.0.0.1/32", "10.0.0.1"],
      ["::1/128", "::1"],
    ],
    ["2001:db8::/32"],
  ],
  [
    "networkAddress",
    [
      ["10.1.2.3/16", "10.1.0.0/16"],
      ["2001:db8::1/64", "2001:db8::/64"],
    ],
    ["10.1.2.3", "10.0.0.1/33", "2001:DB8::/32"],
  ],
  ["shortAddress", [["2001:0DB8:0:0::1/64", "2001:db8::1/64"]], ["10.0.0.1", "::ffff:10.0.0.1"]],
  [
    "seconds",
    [
      ["72h", "259200"],
      ["30d", "2592000"],
      ["1.1h", "3960"],
      ["PT1H30M", "5400"],
    ],
    ["", "system", "P1M", 60],
  ],
  [
    "secondsWithUnit",
    [
      ["1m", "60s"],
      ["0.500s", "0.5s"],
      ["60", "60s"],
    ],
    [],
  ],
  [
    "goDuration",
    [
      ["2160h", "2160h0m0s"],
      ["90s", "1m30s"],
      ["0.0015s", "1.5ms"],
      ["-60m", "-1h0m0s"],
    ],
    ["0s"],
  ],
  ["utc", [["2026-07-01T00:00:00.5+10:00", "2026-06-30T14:00:00.5Z"]], ["2026-02-30T00:00:00+01:00", "2026-07-01"]],
  [
    "binaryUnits",
    [
      ["2GB", "2048"],
      ["0.25 vCPU", "256"],
    ],
    ["512"],
  ],
  [
    "quantity",
    [
      ["2048Mi", "2Gi"],
      ["1.5Gi", "1536Mi"],
      ["1000m", "1"],
      [0.5, "500m"],
      ["1000", "1k"],
      ["12e4", "120e3"],
    ],
    ["1G", "100m", 2, "50%"],
  ],
  [
    "compactJson",
    [['{ "b": 12345678901234567890, "9": 1.0, "10": [2, 1] }', '{"10":[2,1],"9":1.0,"b":12345678901234567890}']],
    ["{ broken", " 1 "],
  ],
  ["finalNewline", [["a", "a\n"]], [""]],
  ["trimmed", [[" a b\n", "a b"]], []],
  ["unixNewlines", [["a\r\r\nb\r\n", "a\nb\n"]], ["a\rb"]],
  [
    "noKeyComment",
    [["ssh-ed25519 AAAAC3Nz+/= me at home\n", "ssh-ed25519 AAAAC3Nz+/="]],
    ["ssh-rsa AAAAB a\nssh-rsa AAAAC b"],
  ],
  [
    "sorted",
    [
      [
        ["b", "a"],
        ["a", "b"],
      ],
      [
        [10, 9],
        [9, 10],
      ],
    ],
    [["b", UNKNOWN]],
  ],
  [
    "noRepeats",
    [
      [
        ["a", "b", "a"],
        ["a", "b"],
      ],
    ],
    [
      [UNKNOWN, UNKNOWN],
      [1, "1"],
    ],
  ],
  [
    { uniqueBy: "k" },
    [
      [
        [
          { k: 1, v: 1 },
          { k: 1, v: 2 },
        ],
        [{ k: 1, v: 1 }],
      ],
    ],
    [[{ k: UNKNOWN }, { k: UNKNOWN }, {}, {}]],
  ],
  [{ replace: /^x/, by: "" }, [["xxa", "a"]], []],
  [{ table: { a: "b", b: "c" } }, [["a", "c"]], ["constructor"]],
];

const PIECES = [..."0159./:-+ \r\n\tAaİßxhmsdkGe", "Ki", "Mi", "GB", "000", "1024", "/32", "::", "PT", "H", "[", "]"];
const text = fc.oneof(
  fc.array(fc.constantFrom(...PIECES), { maxLength: 6 }).map((pieces) => pieces.join("")),
  fc
    .tuple(
      fc.nat(5000),
      fc.constantFrom("", ".5", ".001", "000"),
      fc.constantFrom("", "Ki", "Gi", "m", "h", "us", "e2"),
    )
    .map((parts) => parts.join("")),
  fc
    .tuple(fc.oneof(fc.ipV4(), fc.ipV6()), fc.constantFrom("", "/0", "/24", "/32", "/128"))
    .map((parts) => parts.join("")),
  fc
    .date({ noInvalidDate: true, min: new Date(0), max: new Date(4e12) })
    .map((date) => date.toISOString().replace("Z", "+05:30")),
  fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.stringify(value, null, 1)),
);

const row = (rest: Partial<Row>): Row => ({ cause: "letter-case", type: "t", path: "x", source: "", ...rest });
const remedied = (rows: Row[], props: ValueMap, ignoreChanges: string[] = []) =>
  remedies(rows, { type: "t", name: "r", props, opts: { ignoreChanges } }).reduce(
    (result, { path, value }) => withValueAt(result, path, value as Value),
    props,
  );

describe("forms", () => {
  it("all have examples", () => {
    assert.deepEqual(
      EXAMPLES.flatMap(([form]) => (typeof form === "string" ? form : [])),
      Object.keys(SPELLINGS),
    );
  });

  for (const [form, changed, kept] of EXAMPLES) {
    const name = typeof form === "string" ? form : Object.keys(form)[0];

    it(`${name} respells what the server would, and nothing else`, () => {
      for (const [given, stored] of changed) assert.deepEqual(respelled(form, given), stored);
      for (const value of [...kept, ...changed.map(([, stored]) => stored), UNKNOWN, null]) {
        assert.equal(respelled(form, value), undefined, JSON.stringify(value));
      }
    });

    it(`${name} is remediated in one step`, () => {
      const value = fc.oneof(
        text,
        fc.array(text, { maxLength: 4 }),
        fc.constantFrom(...changed.map(([given]) => given)),
      );
      const rows = [row({ form })];
      const settles = fc.property(value, (x) => {
        assert.deepEqual(remedies(rows, { type: "t", name: "r", props: remedied(rows, { x }) }), []);
      });
      fc.assert(settles, { seed: 7, numRuns: 200 });
    });
  }
});

describe("remedies", () => {
  it("build on each other, and leave the given inputs as they were", () => {
    const props = { x: ["A.", "b"] };
    assert.deepEqual(remedied([row({ form: "lowerCase" }), row({ form: "noFinalDot" })], props), { x: ["a", "b"] });
    assert.deepEqual(props, { x: ["A.", "b"] });
  });

  it("rename keys, unless two would become one", () => {
    const rows = [row({ form: "lowerCase", keys: true })];
    assert.deepEqual(remedied(rows, { x: { A: "V", b: "W" } }), { x: { a: "V", b: "W" } });
    assert.deepEqual(remedied(rows, { x: { A: 1, a: 2 } }), { x: { A: 1, a: 2 } });
  });

  it("leave ignored places, and entries that may differ", () => {
    assert.deepEqual(remedied([row({ form: "lowerCase" })], { x: "A" }, ["x"]), { x: "A" });
    const x = [
      { k: 1, v: 1 },
      { k: 1, v: 2 },
    ];
    assert.deepEqual(remedied([row({ form: { uniqueBy: "k" } })], { x }), { x });
  });
});
