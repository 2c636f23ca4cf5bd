import assert from "node:assert/strict";
import { resolve } from "node:path";
import ts from "typescript";
import { CHECKOUT } from "../../engine/checkout";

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

/** The errors of each text, by its path. The files lie, unwritten, in the checkout, where `pulumi-steady` means the package. */
export function typeErrors(texts: ReadonlyMap<string, string>): Map<string, string[]> {
  const host = ts.createCompilerHost(OPTIONS);
  host.readFile = (file) => texts.get(resolve(file)) ?? ts.sys.readFile(file);
  host.getCurrentDirectory = () => CHECKOUT;
  const program = ts.createProgram([...texts.keys()], OPTIONS, host);
  function errorsIn(file: string): string[] {
    const source = program.getSourceFile(file) ?? assert.fail(`${file} was not compiled`);
    return [...program.getSyntacticDiagnostics(source), ...program.getSemanticDiagnostics(source)].map(
      ({ start = 0, messageText }) =>
        `line ${source.getLineAndCharacterOfPosition(start).line + 1}: ${ts.flattenDiagnosticMessageText(messageText, "\n")}`,
    );
  }
  return new Map([...texts.keys()].map((file) => [file, errorsIn(file)]));
}
