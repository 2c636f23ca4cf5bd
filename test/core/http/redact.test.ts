import assert from "node:assert/strict";
import fc from "fast-check";
import { Redactor } from "../../../core/http/redact";
import { reasonOf } from "../../../core/http/response";

function mask(secrets, text) {
  const redactor = new Redactor();
  redactor.add(secrets);
  return redactor.mask(text);
}

describe("Redactor", () => {
  const secret = `pä'ss "w<&>\\d`;
  for (const [name, spelling] of [
    ["as it is", secret],
    ["in JSON", String.raw`pä'ss \"w<&>\\d`],
    ["in ASCII JSON", "p\\u00e4'ss \\\"w<&>\\\\d"],
    ["in JSON twice", "p\\\\u00e4'ss \\\\\\\"w<&>\\\\\\\\d"],
    ["in Python's repr", String.raw`pä\'ss "w<&>\\d`],
    ["in Python's repr inside JSON", String.raw`pä\\'ss \"w<&>\\\\d`],
    ["in a URL", encodeURIComponent(secret)],
    ["in a form", "p%C3%A4%27ss+%22w%3C%26%3E%5Cd"],
    ["in XML text", `pä'ss "w&lt;&amp;&gt;\\d`],
    ["in an XML attribute", "pä&apos;ss &quot;w&lt;&amp;&gt;\\d"],
    ["in base64", Buffer.from(secret).toString("base64")],
  ]) {
    it(`masks a secret ${name}`, () => assert.equal(mask(secret, `(${spelling})`), "([secret])"));
  }

  for (const [name, secrets, text, masked] of [
    [
      "nested leaves but not keys",
      { key: [{ a: "hunter2" }, 4711, 2n ** 60n], on: true },
      `key hunter2 4711 ${2n ** 60n} true`,
      "key [secret] [secret] [secret] true",
    ],
    ["a trimmed value", " hunter2\n", "is hunter2.", "is [secret]."],
    ["each line of a text", "---\r\nfirst line\r\n  second\r\n", "--- second, first line", "--- [secret], [secret]"],
    ["short values only as words", ["ab", 1], "ab abc cab 1 401 x\\nab", "[secret] abc cab [secret] 401 x\\n[secret]"],
    [
      "three characters as a part of a name",
      ["abc", 471],
      "db_abc abcKey pin471 cabc 4711",
      "db_[secret] [secret]Key pin[secret] cabc 4711",
    ],
    ["no part of a dotted number", [1, 100], "10.100.0.1, 1.5 or 1.", "10.100.0.1, 1.5 or [secret]."],
    ["longer values inside words", "abcd", "xabcdx", "x[secret]x"],
    ["overlapping secrets as one", ["abcdef", "defghi", "bcde"], "abcdefghi!", "[secret]!"],
    ["a secret that overlaps itself", "abab", "ababab", "[secret]"],
    ["the word secret once", ["secret", "hunter2"], "hunter2", "[secret]"],
    ["nothing for empty values", ["", " ", null, undefined], "a b", "a b"],
  ]) {
    it(`masks ${name}`, () => assert.equal(mask(secrets, text), masked));
  }

  it("masks a password inside base64 at any alignment", () => {
    for (const user of ["a:", "ab:", "abc:"]) {
      assert.match(mask("correct-horse-battery", btoa(`${user}correct-horse-battery`)), /^.{0,8}\[secret\].{0,4}$/);
    }
  });

  it("masks the start of a passphrase at which a long reason was cut", () => {
    const phrase = "correct horse battery staple";
    const reason = reasonOf({ headers: {}, text: `${"x".repeat(982)} ${phrase}`, json: () => null });
    assert.ok(reason.endsWith(" correct horse [...]"));
    assert.ok(mask(phrase, reason).endsWith("x [secret] [...]"));
  });

  it("takes cycles, later additions and 100,000 values", () => {
    const redactor = new Redactor();
    const values = Array.from({ length: 100_000 }, (_, index) => `value-${index}-end`);
    const text = values.join(" ");
    values.push(values);
    redactor.add(values);
    assert.equal(redactor.mask(`${text} later`), `${"[secret] ".repeat(100_000)}later`);
    redactor.add("later");
    assert.equal(redactor.mask("later"), "[secret]");
  });

  it("leaves nothing of any secret that is quoted or encoded", () => {
    const secrets = fc.string({ unit: "binary", minLength: 4 }).filter((text) => text.trim() !== "");
    const quote = (text) => JSON.stringify(text).slice(1, -1);
    const spellings = fc.constantFrom(String, quote, (text) => quote(quote(text)), encodeURIComponent);
    const property = fc.property(secrets, spellings, (text, spell) => mask(text, spell(text)) === "[secret]");
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
