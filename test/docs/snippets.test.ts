import assert from "node:assert/strict";
import { resolve } from "node:path";
import ts from "typescript";
import { CHECKOUT } from "../../engine/checkout";
import { PAGES, textOf, tokensIn } from "./manual";

const OPTIONS = {
  strict: true,
  noEmit: true,
  skipLibCheck: true,
  target: ts.ScriptTarget.ES2022,
  module: ts.ModuleKind.NodeNext,
  moduleDetection: ts.ModuleDetectionKind.Force,
  lib: ["lib.es2023.d.ts"],
  types: ["node"],
};

/** Each snippet is a module that lies, unwritten, in the checkout, where `pulumi-steady` means the built package. */
const snippet = (name, text) => ({ name, text, file: resolve(CHECKOUT, `${name.replace(/\W/g, "-")}.ts`) });

const SNIPPETS = PAGES.flatMap((page) =>
  tokensIn(textOf(page), "code")
    .filter(({ lang }) => /^(ts|typescript)\b/i.test(lang ?? ""))
    .map(({ text }, index) => snippet(`${page}, snippet ${index + 1}`, text)),
);

const WRONG = snippet(
  "wrong",
  `import { awx } from "pulumi-steady";\nnew awx.Inventory("a", { name: "a", organization: 1, descripton: "" });`,
);

describe("the manual's TypeScript", function () {
  this.timeout(120_000);
  let program: ts.Program;

  before(() => {
    const texts = new Map([...SNIPPETS, WRONG].map(({ file, text }) => [file, text]));
    const host = ts.createCompilerHost(OPTIONS);
    host.readFile = (file) => texts.get(resolve(file)) ?? ts.sys.readFile(file);
    host.getCurrentDirectory = () => CHECKOUT;
    program = ts.createProgram([...texts.keys()], OPTIONS, host);
  });

  function errorsIn({ file }) {
    const source = program.getSourceFile(file) ?? assert.fail(`${file} was not compiled`);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
      ({ start = 0, messageText }) =>
        `line ${source.getLineAndCharacterOfPosition(start).line + 1}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`,
    );
  }

  it("is found", () => assert.ok(SNIPPETS.some(({ name }) => name.startsWith("README.md"))));

  for (const one of SNIPPETS) it(`type-checks in ${one.name}`, () => assert.deepEqual(errorsIn(one), []));

  it("fails on an argument that the package lacks", () =>
    assert.match(errorsIn(WRONG).join(), /^line 2: .*descripton/));
});
