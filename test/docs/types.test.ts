import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import ts from "typescript";
import * as library from "../..";
import { CHECKOUT } from "../../engine/checkout";
import { declarationFiles } from "../../scripts/declarations/files";
import { packInto } from "../support/installed";

const CLASSES = Object.entries(library).flatMap(([system, exported]) =>
  Object.entries(exported).flatMap(([name, { definition }]) =>
    definition?.name === name ? { system, name: `${system}.${name}`, definition } : [],
  ),
);

const fixture = (name) => readFileSync(join(CHECKOUT, "test/data/types", name), "utf8");

/** A program that names every argument and output, each after a comment with its number in `docs`. */
function namingEverything() {
  const docs = [];
  const mark = (name, doc) => `/*${docs.push({ name, doc }) - 1}*/${name}`;
  const args = ({ shape }) => {
    if (shape.kind === "leaf") return "null as never";
    if (shape.kind === "map") return `{ key: ${args(shape.item)} }`;
    if (shape.kind !== "object") return `[${args(shape.item)}]`;
    const members = Object.entries(shape.fields).flatMap(([own, field]) =>
      [own, ...(field.options.aliases ?? [])].map((name) => `${mark(name, field.options.doc)}: ${args(field)}`),
    );
    return `{ ${members.join(", ")} }`;
  };
  const reads = (from, { shape }) => {
    if (shape.kind === "leaf") return [];
    if (shape.kind !== "object") return reads(`${from}[${shape.kind === "map" ? '"key"' : 0}]`, shape.item);
    return Object.entries(shape.fields).flatMap(([name, field]) =>
      ["allowReplace", "exclusive", "reveal"].includes(name)
        ? []
        : [`${from}.${mark(name, field.options.doc)};`, ...reads(`${from}.${name}`, field)],
    );
  };
  const lines = CLASSES.flatMap(({ system, name, definition }, index) => [
    `const r${index} = new ${system}.${mark(definition.name, definition.doc)}("a", ${args(definition.root)});`,
    ...reads(`r${index}`, definition.root),
    ...Object.entries(definition.outputs).map(([key, { doc }]) => `r${index}.${mark(key, doc)};`),
    `let a${index}: ${name}Args;`,
    `new ${system}.Provider("a", { ${Object.entries(definition.system.settings).map(([key, { doc }]) => `${mark(key, doc)}: undefined`)} });`,
  ]);
  return { docs, text: [`import { ${Object.keys(library)} } from "pulumi-steady";`, ...lines].join("\n") };
}

describe("the package's types", function () {
  this.timeout(180_000);
  const everything = namingEverything();
  const sources = {
    "everything.ts": everything.text,
    "program.ts": fixture("program.ts"),
    "kit.ts": fixture("kit.ts"),
    "no-inventory.ts": `import { awx } from "pulumi-steady";\nnew awx.Host("a", { name: "a" });`,
  };
  let project: string;
  let service: ts.LanguageService;

  function serviceWith(options) {
    const readFile = (file) => sources[file.slice(project.length + 1)] ?? ts.sys.readFile(file);
    return ts.createLanguageService({
      ...ts.sys,
      useCaseSensitiveFileNames: () => true,
      readFile,
      getCurrentDirectory: () => project,
      getCompilationSettings: () => ({ strict: true, declaration: true, target: ts.ScriptTarget.ES2022, ...options }),
      getDefaultLibFileName: ts.getDefaultLibFilePath,
      getScriptFileNames: () => Object.keys(sources).map((name) => join(project, name)),
      getScriptVersion: () => "1",
      getScriptSnapshot: (file) => ts.ScriptSnapshot.fromString(readFile(file) ?? ""),
    });
  }

  const errorsIn = (name, from = service) =>
    [...from.getSyntacticDiagnostics(join(project, name)), ...from.getSemanticDiagnostics(join(project, name))].map(
      ({ messageText }) => ts.flattenDiagnosticMessageText(messageText, "\n"),
    );

  const hoverAfter = (name, text) => {
    const position = sources[name].indexOf(text) + text.length;
    return ts.displayPartsToString(service.getQuickInfoAtPosition(join(project, name), position)?.documentation);
  };

  before(() => {
    project = realpathSync(mkdtempSync(join(tmpdir(), "pulumi-steady-")));
    const installed = join(project, "node_modules/pulumi-steady");
    mkdirSync(installed, { recursive: true });
    execFileSync("tar", ["-xzf", packInto(project), "-C", installed, "--strip-components=1"]);
    for (const name of readdirSync(join(CHECKOUT, "node_modules")))
      symlinkSync(join(CHECKOUT, "node_modules", name), join(project, "node_modules", name), "junction");
    service = serviceWith({ module: ts.ModuleKind.NodeNext, types: ["node"] });
  });
  after(() => rmSync(project, { recursive: true }));

  it("are up to date, and compile", () => {
    const files = declarationFiles();
    assert.deepEqual(
      readdirSync(join(CHECKOUT, "types")).map((name) => `types/${name}`),
      [...files.keys()].sort(),
    );
    for (const [name, text] of files) {
      assert.equal(readFileSync(join(CHECKOUT, name), "utf8"), text, `${name} is out of date: run \`npm run docs\``);
      assert.deepEqual(errorsIn(`node_modules/pulumi-steady/${name}`), []);
    }
  });

  it("give each class, argument, setting and output its doc as hover text", () => {
    assert.deepEqual(errorsIn("everything.ts"), []);
    assert.ok(everything.docs.length > 500);
    const hover = (index) => hoverAfter("everything.ts", `/*${index}*/`).replace(/\s+/g, " ");
    assert.deepEqual(
      everything.docs.filter(({ doc }, index) => !doc || !hover(index).includes(doc)),
      [],
    );
  });

  it("compile a program and a kit resource, and their declarations", () =>
    assert.deepEqual([...errorsIn("program.ts"), ...errorsIn("kit.ts")], []));

  it("are found with the old module resolution too", () => {
    const { CommonJS } = ts.ModuleKind;
    const old = serviceWith({ module: CommonJS, moduleResolution: ts.ModuleResolutionKind.Node10, types: ["node"] });
    assert.deepEqual([...errorsIn("program.ts", old), ...errorsIn("kit.ts", old)], []);
  });

  it("refuse a host without an inventory, in few words", () => {
    const [error = "", ...others] = errorsIn("no-inventory.ts");
    assert.match(error, /Property 'inventory' is missing/);
    assert.ok(error.length < 300 && others.length === 0, error);
  });

  it("show the comments on a kit resource's fields as hover text", () =>
    assert.deepEqual(
      ['"jobs", { ', "limits: { ", "= queue.", "queue.limits.", "depth: queue."].map((text) =>
        hoverAfter("kit.ts", text),
      ),
      ["Unique on the server.", "In messages.", "Unique on the server.", "In messages.", "How many are waiting."],
    ));
});
