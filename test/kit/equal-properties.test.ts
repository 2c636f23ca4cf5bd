import assert from "node:assert/strict";
import fc from "fast-check";
import { stringify } from "yaml";
import { equal, type Kind, kinds } from "../../kit/equal";

const SETTINGS = { seed: 8, numRuns: 100 };
const hex = (n: number) => n.toString(16).padStart(8, "0");
const groups = (n: number) => `${hex(n).slice(0, 4)}:${hex(n).slice(4)}`;
const base64 = (n: number, before = "") => Buffer.from(before + hex(n), "hex").toString("base64");
const key = (n: number) => `ssh-rsa ${base64(n, "000000077373682d727361")}`;
const pem = (n: number) => `-----BEGIN X-----\n${base64(n)}\n-----END X-----`;
const time = (n: number) => new Date(n * 1000).toISOString();

/** Two spellings of the nth value of each kind. */
const SPELLINGS: Record<Kind, (n: number) => [unknown, unknown]> = {
  json: (n) => [`{"a":9007199254740993${n},"b":1}`, `{ "b": 1, "a": 9007199254740993${n} }`],
  yaml: (n) => [`a: ${n}`, `{a: 0x${hex(n)}}`],
  yaml11: (n) => [`a: ${n}`, `a: 0${n.toString(8)}`],
  iamPolicy: (n) => [`{"Statement":{"Action":"a${n}"}}`, `{"Statement":[{"Action":["a${n}"]}]}`],
  awxVariables: (n) => [`a: ${n}`, `{"a": ${n}}`],
  set: (n) => [
    [n, "a"],
    ["a", n],
  ],
  caseInsensitive: (n) => [`x${hex(n)}`, `X${hex(n).toUpperCase()}`],
  empty: (n) => (n === 0 ? [null, []] : [[n], [n]]),
  number: (n) => [n, `${n}.00`],
  boolean: (n) => (n < 2 ? [n === 1, n === 1 ? "True" : "FALSE"] : [n, n]),
  base64: (n) => [base64(n), base64(n).replaceAll("=", "")],
  sshKey: (n) => [key(n), `${key(n)} me\n`],
  pem: (n) => [pem(n), pem(n).replaceAll("\n", "\r\n")],
  ip: (n) => [`1::${groups(n)}`, `1:0:0:0:0:0:${groups(n)}`],
  cidr: (n) => [`1::${groups(n)}`, `1:0::${groups(n)}/128`],
  mac: (n) => [`0000${hex(n)}`, `0000.${groups(n).replace(":", ".")}`],
  dnsName: (n) => [`h${n}.test`, `H${n}.test.`],
  url: (n) => [`http://a.test/${n}`, `http://A.test:80/./${n}`],
  duration: (n) => [`${n}m`, n * 60],
  quantity: (n) => [`${n}Ki`, n * 1024],
  timestamp: (n) => [time(n), time(n + 3600).replace(".000Z", "+01:00")],
  finalSlash: (n) => [`a/${n}`, `a/${n}/`],
  text: (n) => [`a\n${n}`, `a\r\n${n}\r\n`],
};

describe("equal, by property", () => {
  for (const kind of kinds) {
    it(`${kind} is reflexive and symmetric on any data`, () => {
      const data = fc.oneof(fc.jsonValue(), fc.string(), fc.json());
      const property = fc.property(data, data, (a, b) => {
        assert.ok(equal(kind, a, structuredClone(a)));
        assert.equal(equal(kind, a, b), equal(kind, b, a));
      });
      fc.assert(property, SETTINGS);
    });

    it(`${kind} equates respellings, and never a changed value`, () => {
      const index = fc.oneof(fc.nat(2), fc.nat());
      const property = fc.property(index, index, (n, step) => {
        const [a, b] = SPELLINGS[kind](n);
        assert.ok(equal(kind, a, b) && equal(kind, b, a));
        for (const other of SPELLINGS[kind](n + 1 + step)) assert.ok(!equal(kind, a, other) && !equal(kind, other, b));
      });
      fc.assert(property, SETTINGS);
    });
  }

  it("follows the data through JSON and YAML writers", () => {
    const property = fc.property(fc.json(), (text) => {
      const data = JSON.parse(text);
      assert.ok(equal("json", text, JSON.stringify(data, null, 2)));
      assert.ok(!equal("json", text, `[${text}]`));
      assert.ok(equal("yaml", stringify(data), stringify(data, { collectionStyle: "flow", sortMapEntries: true })));
      assert.ok(!equal("yaml", stringify(data), stringify([data])));
    });
    fc.assert(property, SETTINGS);
  });
});
