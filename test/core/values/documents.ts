import fc from "fast-check";

const key = fc.oneof(fc.string(), fc.constantFrom("$$number", "$$$number", "constructor", "1", "<<"));

/** Anything that a program may give as a document. */
export const documents = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, { $number: "1e3" }, "$number", "NaN", '\\"', "\u0000\ud800\u0085 "),
    fc.double(),
    fc.integer(),
    fc.bigInt(),
    fc.string({ unit: "binary" }),
    fc.array(tie("value"), { maxLength: 4 }),
    fc.dictionary(
      key.filter((name) => name !== "__proto__" && name !== "$number"),
      tie("value"),
      { maxKeys: 4 },
    ),
  ),
})).value;
