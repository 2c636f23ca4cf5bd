import assert from "node:assert/strict";
import fc from "fast-check";
import { editVariables, parseVariables } from "../../../kit";
import { dumpCompact, parseVariables as serverReads } from "../../../simulators/awx/variables";

function onServer(text) {
  const read = serverReads(text);
  assert.ok(read.ok, `${read.message}\n${text}`);
  return read.value;
}

/** Writes the program's text over the server's, and removes the dropped keys. */
function write(text, program, dropped = []) {
  const declared = parseVariables(program);
  const target = { ...parseVariables(text), ...declared };
  for (const key of dropped) delete target[key];
  return editVariables(text, { target, declared, warn: () => assert.fail(`rewrote ${JSON.stringify(text)}`) });
}

describe("editing AWX variables", () => {
  for (const [title, text, program, expected, dropped] of [
    ["starts with JSON, in order", "---", "z: {30: a, 10: b}\na: 1", '{"z":{"30":"a","10":"b"},"a":1}'],
    [
      "changes one value",
      "# top\nx:   yes # why\na: 1  # ours\n\ny: 010",
      "a: 2",
      "# top\nx:   yes # why\na: 2  # ours\n\ny: 010",
    ],
    [
      "edits in depth",
      "a:\n    # note\n    p: 1\n    q: 'x'",
      "a: {p: 2, 7: n, q: x}",
      `a:\n    # note\n    p: 2\n    "7": "n"\n    q: 'x'`,
    ],
    [
      "adds before the next of ours",
      "a: 1\nx: 1\n# on c\nc: 3",
      "{a: 1, b: [2], c: 3, d: 4}",
      "a: 1\nx: 1\nb:\n  - 2\n# on c\nc: 3\nd: 4",
    ],
    ["puts ours in order", "a: 1\nx: 1\nb: {p: 1, q: 2}", "b: {q: 2, p: 1}\na: 2", "b: {q: 2, p: 1}\nx: 1\na: 2"],
    [
      "keeps CRLF and a BOM",
      "\ufeffx: 1\r\na: 1\r\ny: 2",
      "a: 2\nb: {c: 1}",
      "\ufeffx: 1\r\na: 2\r\ny: 2\r\nb:\r\n  c: 1",
    ],
    ["keeps the comments of a removed key", "a: # one\n  - 1 # two\nx: 1", "", "# one\n# two\nx: 1", ["a"]],
    ["adds to comments alone", "---\n# none yet", "a: 1", "---\n# none yet\na: 1"],
    ["adds in place of null", "--- null # none\n...", "a: 1", "---  # none\na: 1\n..."],
    ["adds before block text that ends the document", "x: |\n  key", "a: 1", "a: 1\nx: |\n  key"],
    ["keeps the line end of block text", "x: |\n  key\na: 1", "", "x: |\n  key\n#", ["a"]],
    ["leaves an alias of their anchor", "x: &x [1]\na: *x\ny: *x", "a: [2]", "x: &x [1]\na:\n  - 2\ny: *x"],
    [
      "spells out an alias of our anchor",
      "a: &a {p: 1}\nx: *a\ny:\n  <<: *a",
      "a: {p: 2}",
      "a: &a {p: 2}\nx: {p: 1}\ny:\n  <<: {p: 1}",
    ],
    ["overrides a merged key", "x: &x {a: 1}\n<<: *x", "a: 2", "x: &x {a: 1}\n<<: *x\na: 2"],
    ["removes a merged key", "x: &x {a: 1, y: 2}\n<<: *x", "", 'x: &x {a: 1, y: 2}\n<<:\n  "y": 2', ["a"]],
    ["leaves a document before an end marker", "a: 1\n...\n# end", "", "---\n...\n# end", ["a"]],
    ["removes every repeat", "a: 1\nx: 1\na: 2", "", "x: 1", ["a"]],
    [
      "edits in braces",
      "{a: 1, x: {30: d, 10: p}, # why\n b: 2,}",
      "c: 3",
      "{x: {30: d, 10: p}, # why\n b: 2, c: 3,}",
      ["a"],
    ],
    ["keeps YAML from becoming JSON", '{a: 1, "x": 1e3}', "", '--- {"x": 1e3}', ["a"]],
    [
      "edits Python's JSON",
      '{"x": {"30": 1.50, "10": "\\u00e9"}, "a": 1}',
      "a: 2\nb: 3",
      '{"x": {"30": 1.50, "10": "\\u00e9"}, "a": 2, "b": 3}',
    ],
    ["edits indented JSON", '{\n\t"a": 1,\n\t"x": 1e3\n}', "b: 2", '{\n\t"x": 1e3,\n\t"b": 2\n}', ["a"]],
    ["leaves nothing of the last key", '{"a": 1}', "", "", ["a"]],
  ]) {
    it(title, () => assert.equal(write(text, program, dropped), expected));
  }

  it("writes text that it cannot read as JSON, in the server's order, and says so", () => {
    const warnings = [];
    const live = parseVariables("x: {30: d, 10: p}");
    const edit = { target: { x: { 10: "p", 30: "d" }, a: 1 }, live, warn: (text) => warnings.push(text) };
    assert.equal(editVariables("x: [", edit), '{"x":{"30":"d","10":"p"},"a":1}');
    assert.match(warnings.join(), /written anew as JSON/);
  });

  const FLOW = [
    "1",
    "yes",
    "'it''s # no comment'",
    '"1e3"',
    "1e3",
    "1.0",
    "~",
    "",
    "[1, {b: 2}]",
    "{30: deny, 10: permit}",
    "{}",
    "!!str 010",
    "9007199254740993",
    "&@ {p: 1, q: [2]}",
    "&@ word",
    "*",
    "{<<: ^, r: 3}",
    "[1, # inner @\n    2]",
  ];
  const BLOCK = [
    "|\n  one\n  # text",
    "|+\n  kept\n",
    ">-\n  folded\n  text",
    "plain\n  continued",
    "\n- 1\n# between @\n- p: 2",
    "\n    q: 1 # deep @\n    p:\n      30: a\n      10: |\n        b",
    "&@\n  p: 1\n  q: 2",
    "\n  <<: ^\n  q: 5",
  ];
  const JSON_VALUES = [
    "1",
    "1e3",
    "1.50",
    '"a\\"}, \\u00e9"',
    '{"30": 1, "10": {"p": []}}',
    '{ "q" : 1 , "p" : 2 }',
    '[{"b": 1}, "]"]',
    "null",
    "{}",
  ];
  const OURS = ["a", "b", "c", "20", "3"];

  const leaves = fc.oneof(
    fc.constantFrom("1", "2", "true", "null", "1.0", "1e-7", "1e22", "12345678901234567890"),
    fc
      .oneof(
        fc.constantFrom(
          "yes",
          "1:30",
          "010",
          "2024-01-15",
          "a: b #c",
          "b\n",
          "=",
          "<<",
          "{{ x }}",
          "\u0085\u2028\u007f",
          "a b",
        ),
        fc.string({ unit: "grapheme", maxLength: 4 }),
      )
      .map((text) => JSON.stringify(text)),
  );
  const objectOf = (keys, values) =>
    fc
      .uniqueArray(fc.tuple(fc.constantFrom(...keys), values), { selector: ([key]) => key, maxLength: 4 })
      .map((entries) => `{${entries.map(([key, value]) => `"${key}":${value}`)}}`);
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      leaves,
      objectOf(["p", "q", "30", "10", "no", "<<"], tie("value")),
      fc.array(tie("value"), { maxLength: 2 }).map((items) => `[${items}]`),
    ),
  }));

  /** A document as someone may have saved it, and the text of each entry that has no alias. */
  const saved = fc
    .record({
      style: fc.constantFrom("block", "block", "block", "flow", "json"),
      lineEnd: fc.constantFrom("\n", "\r\n"),
      head: fc.constantFrom("", "---\n", "# head\n\n"),
      foot: fc.constantFrom("", "", "\n# foot", "\n..."),
      entries: fc.uniqueArray(
        fc.tuple(fc.constantFrom(...OURS, "x", "y1", "z", "40", "5"), fc.noBias(fc.nat(9999)), fc.nat(5)),
        { selector: ([key]) => key, minLength: 1 },
      ),
    })
    .map(({ style, lineEnd, head, foot, entries }) => {
      const choices = { block: [...FLOW, ...BLOCK], flow: FLOW, json: JSON_VALUES }[style];
      const [anchors, maps, texts] = [[], [], new Map()];
      const parts = entries.map(([key, choice, gap]) => {
        const given = choices[choice % choices.length];
        const alias = (names, otherwise) => (names.length > 0 ? `*${names[choice % names.length]}` : otherwise);
        const spelled = given
          .replace("*", alias(anchors, "0"))
          .replace("^", alias(maps, "{p: 0}"))
          .replace("@", `n${key}`);
        if (given.startsWith("&")) anchors.push(`n${key}`);
        if (given.startsWith("&") && given.includes("p:")) maps.push(`n${key}`);
        const entry = `${style === "json" ? `"${key}"` : key}: ${spelled}`;
        if (!spelled.includes("*")) texts.set(key, entry.trim().replaceAll("\n", lineEnd));
        if (style === "json") return ["", " ", "\n  "][gap % 3] + entry;
        const after = gap === 3 && !given.includes("\n") ? ` # after n${key}${style === "flow" ? "\n" : ""}` : "";
        return (["\n", `# above n${key}\n`, `\n# apart n${key}\n\n`][gap] ?? "") + entry + after;
      });
      const body = style === "block" ? parts.join("\n") : `{${parts.join(style === "flow" ? ", " : ",")}}`;
      return { text: (style === "json" ? body : head + body + foot).replaceAll("\n", lineEnd).trim(), texts };
    });

  it("writes ours in order, and leaves others' values, order, text and comments", () => {
    const property = fc.property(
      saved,
      objectOf(OURS, value),
      fc.subarray(OURS),
      ({ text, texts }, program, former) => {
        const [before, declared] = [onServer(text), onServer(program)];
        const dropped = former.filter((key) => !declared.has(key));
        const edited = write(text, program, dropped);
        const only = (map, isKept) => dumpCompact(new Map([...map].filter(([key]) => isKept(key))));
        const isTheirs = (key) => !declared.has(key) && !dropped.includes(key);
        const after = onServer(edited);
        assert.equal(
          only(after, (key) => !isTheirs(key)),
          dumpCompact(declared),
        );
        assert.equal(only(after, isTheirs), only(before, isTheirs));
        for (const [key, entry] of texts) if (isTheirs(key)) assert.ok(edited.includes(entry), edited);
        for (const [comment] of text.matchAll(/# (?:head|foot|\w+ n\w+)/g)) assert.ok(edited.includes(comment), edited);
        if (text.includes("\r\n")) assert.doesNotMatch(edited, /(?<!\r)\n/);
      },
    );
    fc.assert(property, { seed: 17, numRuns: 600 });
  });
});
