import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { equal, type Kind, kinds } from "../../kit/equal";

const pairs = JSON.parse(readFileSync(join(__dirname, "../data/pairs.json"), "utf8"));
const KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIBZiTN7pfDbOMbQeqPOvPNNEfN67/hRTdpC+36OVOp6V";
const OTHER_KEY = KEY.replace("6V", "6W");
const pem = (body, label = "CERTIFICATE") => `-----BEGIN ${label}-----\n${body}\n-----END ${label}-----\n`;
const iam = (statement) => JSON.stringify({ Version: "2012-10-17", Statement: { Effect: "Allow", ...statement } });
const test = (value) => iam({ Condition: { StringEquals: { k: value } } });

/** A value, a respelling of it, and values that differ from it. */
const ROWS: [Kind, unknown, unknown, ...unknown[]][] = [
  ["json", "[100]", "[1e2]", '["#1e2"]', '["\\u00231e2"]', "[0100]", "[100,]", "\ufeff[100]"],
  ["json", '{"#a":"#"}', '{"\\u0023a":"\\u0023"}', '{"#a":"##"}', '{"#a":1,"#a":"#"}'],
  ["json", "0.1", "0.10", "0.10000000000000000001"],
  ["yaml", "a: 0x10", "a: 016", "a: 16.0", "a: '16'", "a: 1\na: 16", "a: !x 16", "a: 16\n---\n"],
  ["yaml", "a: 0.1", "\ufeffa: 1e-1\r\n", "a: 0.10000000000000000001"],
  ["yaml", "1: ~", "{1: }", "'1': ~", "1: ''"],
  ["yaml", "a: !Ref x", "a: !Ref 'x'", "a: !Sub x", "a: x"],
  ["yaml", "__proto__: {a: 1}", "{__proto__: {a: 1}}", "{}"],
  ["yaml", "x: {<<: {a: 1}}", "x: {'<<': {a: 1}}", "x: {a: 1}"],
  ["yaml", "[&a 1, &a 2, *a]", "[1, 2, 2]", "[1, 2, 1]", "&a [1, 2, *a]"],
  ["yaml11", "[1:30, 1_0, 1:30.5, Yes]", "[90, 10, 90.5, true]", "[90, 10, 90.5, 'yes']"],
  ["yaml11", "{a: 1, <<: [{a: 2, b: 2}, {b: 3}]}", "{a: 1, b: 2}", "{a: 1, b: 3}"],
  ["yaml11", "a: 2026-01-01T01:00:00+01:00", "a: 2026-01-01 00:00:00.0 Z", "a: '2026-01-01T01:00:00+01:00'"],
  ["awxVariables", "a: yes", { a: true }, '{"a": "yes"}', "a: 1"],
  ["set", [[1, 2], 3], [3, [1, 2]], [[2, 1], 3], [[1, 2], "3"], [[1, 2], 3, 3]],
  ["caseInsensitive", "ΟΔΟΣ k ß", "οδος K ß", "ΟΔΟΣ \u212a ß", "ΟΔΟΣ k SS"],
  ["number", 1000, "1e3", "01000", "0x3e8", " 1000", "1,000", [1000]],
  ["boolean", true, "TRUE", "yes", 1, ["true"]],
  ["base64", "+/8=", "-_8", "+/8=!", "+/8==", "+_8="],
  ["ip", "::1.2.3.4", "::102:304", "::ffff:1.2.3.4", "1.2.3.4", "::01.2.3.4"],
  ["ip", "fe80::1%eth0", "FE80:0::1%eth0", "fe80::1%eth1", "fe80::1"],
  ["mac", "00-00-5e-00-53-01", "00005E005301", "00:00-5e:00:53:01"],
  ["dnsName", "Bücher.example", "xn--bcher-kva.example.", "bucher.example", "bü\u00adcher.example", "bücher.example.."],
  [
    "url",
    "http://a.test/~b",
    "HTTP://A.test:/x/%2E./%7Eb",
    "http://a.test/~B",
    "http://a.test/~b?",
    "http://a.test/~b#",
  ],
  ["url", "https://u@a.test", "https://u@a.test:443/", "https://U@a.test", "https://u@a.test:80", "https://u@a.test\\"],
  ["duration", 5400, "PT1H30M", "P90M", "90"],
  ["quantity", "1GB", "1e9", "1GiB", "1Gb"],
  ["timestamp", "2026-01-01T00:00:00.1Z", "2026-01-01t00:00:00.100z", "2026-01-01T00:00:00.1000000001Z"],
  ["sshKey", `command="a \\" b" ${KEY}`, `command="a \\" b"\t${KEY} me`, `command="a \\" c" ${KEY}`, KEY],
  ["sshKey", `${KEY} me`, `# mine\r\n${KEY}\r\n`, `${KEY} me\n${OTHER_KEY}`, KEY.replace("ed25519", "rsa")],
  ["pem", pem("QQ==") + pem("Qg=="), `subject=a\n${pem("QQ==")}\n${pem("Qg==")}`, pem("Qg==") + pem("QQ==")],
  ["pem", pem("QQ=="), pem("Q\nQ=="), pem("QQ==", "KEY"), pem("A: b\n\nQQ=="), pem("QQ==") + pem("Qg==").slice(0, -9)],
  ["iamPolicy", iam({}), iam({ Effect: "allow", Sid: "", Action: [] }), iam({ Sid: "a" }), iam({ Other: 1 })],
  ["iamPolicy", test(10), test(["10"]), test("10.0"), test([10, 11])],
  [
    "iamPolicy",
    iam({ Principal: { AWS: "123456789012" } }),
    iam({ Principal: { AWS: ["arn:aws:iam::123456789012:root"], Service: [] } }),
    iam({ NotPrincipal: { AWS: "123456789012" } }),
    iam({ Principal: { AWS: "arn:aws:iam::123456789012:user/a" } }),
  ],
];

function both(kind, a, b, expected) {
  assert.deepEqual([equal(kind, a, b), equal(kind, b, a)], [expected, expected], JSON.stringify([a, b]));
}

describe("equal", () => {
  for (const pair of pairs) it(`${pair.id}: ${pair.why}`, () => both(pair.kind, pair.a, pair.b, pair.equal));

  for (const [index, [kind, value, respelled, ...changed]] of ROWS.entries()) {
    it(`tells a respelling from a change: ${kind}, row ${index}`, () => {
      both(kind, value, respelled, true);
      for (const other of changed) both(kind, value, other, false);
    });
  }

  it("has the kinds of the corpus, and three more", () => {
    assert.deepEqual(new Set(kinds), new Set([...pairs.map(({ kind }) => kind), "awxVariables", "finalSlash", "text"]));
  });

  it("names an unknown kind, even for identical values", () => {
    for (const kind of ["jsno", "constructor"]) assert.throws(() => equal(kind as Kind, 1, 1), /Unknown kind .*json/);
  });

  it("holds a document past a limit equal to identical text only", () => {
    for (const kind of ["json", "yaml", "yaml11"] as const) {
      const nested = (depth) => "[".repeat(depth) + "]".repeat(depth);
      both(kind, nested(100), `${nested(100)} `, true);
      both(kind, nested(101), `${nested(101)} `, false);
      both(kind, nested(100_000), nested(100_000), true);
    }
  });

  it("loads no package on import", () => {
    const script = `const before = new Set(Object.keys(require.cache)); require("./kit/equal");
      console.log(Object.keys(require.cache).filter((f) => !before.has(f) && /node_modules.(?!esbuild|tsx)/.test(f)))`;
    const loaded = execFileSync(process.execPath, ["-r", "tsx/cjs", "-e", script], { cwd: join(__dirname, "../..") });
    assert.equal(String(loaded).trim(), "[]");
  });
});
