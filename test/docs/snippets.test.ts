import assert from "node:assert/strict";
import { resolve } from "node:path";
import { CHECKOUT } from "../../engine/checkout";
import { typeErrors } from "../support/type-errors";
import { PAGES, textOf, tokensIn } from "./manual";

/** Each snippet is a module that lies, unwritten, in the checkout, where `pulumi-steady` means the built package. */
const snippet = (name, text) => ({ name, text, file: resolve(CHECKOUT, `${name.replace(/\W/g, "-")}.ts`) });

/** The TypeScript in a code block: all of it, or the program that a shell block writes to a file. */
function typeScriptIn({ lang, text }) {
  if (/^(ts|typescript)\b/i.test(lang ?? "")) return text;
  return /^cat > \S+\.ts <<'END'\n(.*?)^END$/ms.exec(text)?.[1] ?? [];
}

const SNIPPETS = PAGES.flatMap((page) =>
  tokensIn(textOf(page), "code")
    .flatMap(typeScriptIn)
    .map((text, index) => snippet(`${page}, snippet ${index + 1}`, text)),
);

const WRONG = snippet(
  "wrong",
  `import { awx } from "pulumi-steady";\nnew awx.Inventory("a", { name: "a", organization: 1, descripton: "" });`,
);

describe("the manual's TypeScript", function () {
  this.timeout(120_000);
  let errors: Map<string, string[]>;
  const errorsIn = ({ file }) => errors.get(file);

  before(() => {
    errors = typeErrors(new Map([...SNIPPETS, WRONG].map(({ file, text }) => [file, text])));
  });

  it("is found", () => assert.ok(SNIPPETS.some(({ name }) => name.startsWith("README.md"))));

  for (const one of SNIPPETS) it(`type-checks in ${one.name}`, () => assert.deepEqual(errorsIn(one), []));

  it("fails on an argument that the package lacks", () =>
    assert.match(errorsIn(WRONG).join(), /^line 2: .*descripton/));
});
