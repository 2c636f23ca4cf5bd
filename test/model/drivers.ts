import { rmSync } from "node:fs";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import * as library from "../../index";
import { TestStack } from "../../testing";
import { createStack } from "../support/stack";
import { interpret } from "./interpret.cjs";
import type { Servers } from "./servers";

/** One command line. Resources are given by type and name. */
export interface Invocation {
  readonly op: "up" | "preview" | "refresh" | "destroy";
  readonly refresh?: boolean;
  readonly continueOnError?: boolean;
  /** Without it, one resource is worked on at a time, so that a story replays exactly. */
  readonly parallel?: boolean;
  readonly replace?: readonly string[];
  /** How a message spelled some of those on the command line. */
  readonly printed?: Record<string, string>;
  readonly target?: readonly string[];
  readonly env?: Record<string, string>;
}

export interface Outcome {
  readonly ok: boolean;
  readonly errors: readonly { readonly name: string | undefined; readonly text: string }[];
  /** Every message and error. */
  readonly said: string;
  /** Those, and all else that is shown. */
  readonly output: string;
  /** What `--expect-no-changes` counts. */
  readonly changes: readonly string[];
}

/** A stack under some engine. */
export interface Driver {
  /** An abort of `kill` ends the command as a crash would. */
  run(program: object, invocation: Invocation, kill: AbortSignal): Promise<Outcome>;
  /** As the backend stores them. */
  resources(): object[];
  /** Later commands run on a machine that has only the stack's state. */
  changeMachine(): void;
  close(): Promise<void>;
}

export type DriverFactory = (servers: Servers) => Promise<Driver>;

/** The classes are a parameter so that a test can break one. */
export const inProcess =
  (classes: object = library): DriverFactory =>
  async (servers) => {
    const stack = new TestStack({ settle: () => servers.settle() });
    const urns = (refs = [], printed = {}) => refs.map((ref) => printed[ref] ?? `urn:pulumi:test::test::${ref}`);
    return {
      async run(program, { op, env, parallel, replace, printed, target, ...flags }, kill) {
        stack.env = { ...servers.env, ...env };
        stack.program(() => interpret(pulumi, classes, program));
        const result = await stack[op]({
          ...flags,
          replace: urns(replace, printed),
          target: urns(target),
          parallel: parallel ? undefined : 1,
          isKilled: () => kill.aborted,
          mayFail: true,
        });
        return {
          ok: result.errors.length === 0,
          errors: result.errors.map(({ resource, text }) => ({ name: resource, text })),
          said: result.text,
          output: `${result.text}\n${result.inputsText()}`,
          changes: Object.entries(result.changes).map(([name, change]) => `${change} ${name}`),
        };
      },
      resources: () => JSON.parse(stack.stateText()),
      changeMachine: () => stack.unfinished.clear(),
      close: async () => undefined,
    };
  };

/** With `--continue-on-error`, the CLI waits for ever after a failed deletion ahead of a replacement. */
const HANGS_AFTER_MS = 90_000;

export const underCli: DriverFactory = async (servers) => {
  const stack = await createStack({ env: servers.env });
  const interpreter = JSON.stringify(join(__dirname, "interpret.cjs"));
  await stack.program(
    `require(${interpreter}).interpret(pulumi, require("pulumi-steady"), require("./program.json"), { hasTransforms: true });`,
  );
  const each = (flag, refs = [], printed = {}) =>
    refs.flatMap((ref) => [flag, printed[ref] ?? `urn:pulumi:dev::test::${ref}`]);
  return {
    async run(program, { op, env, refresh, continueOnError, parallel, replace, printed, target }, kill) {
      stack.write("program.json", JSON.stringify(program));
      const args = [
        [op, "--diff"],
        refresh && op !== "refresh" ? "--refresh" : [],
        continueOnError ? "--continue-on-error" : [],
        parallel ? [] : ["--parallel", "1"],
        each("--replace", replace, printed),
        each("--target", target),
      ];
      const running = stack.start(args.flat(), { env });
      const end = () => void running.kill();
      const watchdog = setTimeout(end, HANGS_AFTER_MS);
      kill.addEventListener("abort", end);
      const { ok, code, output, diagnostics, changes } = await running.result.finally(() => clearTimeout(watchdog));
      if (code === null) await stack.cancel();
      return {
        ok,
        errors: diagnostics
          .filter(({ severity }) => severity === "error")
          .map(({ urn, message }) => ({ name: urn?.split("::").at(-1), text: message })),
        said: diagnostics.flatMap(({ severity, message }) => (severity === "debug" ? [] : message)).join("\n"),
        output,
        changes: changes.map((change) => `${change.op} ${change.name}`),
      };
    },
    resources: () => stack.deployment().resources,
    changeMachine: () => rmSync(join(stack.env.PULUMI_HOME, "steady"), { recursive: true, force: true }),
    close: () => stack.dispose(),
  };
};
