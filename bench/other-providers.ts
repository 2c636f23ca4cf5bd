// What `wrapProvider`, `pulumi-steady up` and `settle()` cost, each beside the same work without it, under the real CLI.
import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Lock } from "../core/lock/entry";
import { LOCK_FILE, readLock } from "../core/lock/file";
import { formatLock } from "../core/lock/format";
import { STACK } from "../engine/sandbox";
import { runSteady } from "./command";
import type { Settings } from "./measure";
import { OPERATIONS } from "./operations";
import type { Program } from "./programs";
import { DEFAULT_SETTINGS, PulumiStack } from "./pulumi-stack";
import { FORMATS, printHead, printLine } from "./report";
import { inTurns, type Timer } from "./sampling";

type Comparison = [title: string, ours: Timer, without: Timer];
type Tool = (open: (program: Program) => Promise<PulumiStack>, size: number) => Promise<Comparison[]>;

/** The arguments of a stack that the bench has filled, with a capital in each name whose number is a multiple of `every`. */
const respelled = (stack: PulumiStack, every: number): { name: string }[] =>
  (stack.args() as { name: string }[]).map((args, at) =>
    at % every ? args : { ...args, name: args.name.toUpperCase() },
  );

const wrap: Tool = async (open) => {
  const [wrapped, plain] = await Promise.all([open("wrapped"), open("plain")]);
  return (["preview", "preview-refresh"] as const).map((operation) => [
    `${OPERATIONS[operation].title} under \`wrapProvider\``,
    () => wrapped.time(operation),
    () => plain.time(operation),
  ]);
};

/** One resource in a hundred never settles, so each run writes it, and ours records it too. */
const up: Tool = async (open, size) => {
  const stack = await open("respelling");
  const { sandbox, server } = stack;
  stack.declare(respelled(stack, 100));
  const ours = async (): Promise<void> => {
    const lock = join(sandbox.dir, LOCK_FILE);
    rmSync(lock, { force: true });
    await runSteady(sandbox, ["up", "--yes", "--stack", STACK], 2);
    assert.equal(readLock(lock).stacks.get(STACK)?.length, Math.ceil(size / 100), "up recorded the wrong values");
  };
  const without = async (): Promise<void> => {
    for (const command of [["up", "--skip-preview=false"], ["preview"]])
      await sandbox.runOk([...command, "--refresh", "--run-program"], { env: DEFAULT_SETTINGS, events: false });
  };
  return [["`pulumi-steady up`", () => server.time(ours), () => server.time(without)]];
};

/** Every name has an entry. Without `settle()` the program has the server's spelling, so neither preview plans a change. */
const settle: Tool = async (open) => {
  const stack = await open("respelling");
  const { sandbox } = stack;
  const declared = respelled(stack, 1);
  const entries = declared.map(({ name }, at) => ({
    ...{ resource: `resource-${at}`, type: "pulumi-nodejs:dynamic:Resource", path: "name" },
    ...{ declared: name, live: name.toLowerCase(), kind: "caseInsensitive", cause: "letter-case" },
  }));
  sandbox.write(LOCK_FILE, formatLock(new Lock(new Map([[STACK, entries]]))));
  const program = readFileSync(join(sandbox.dir, "index.js"), "utf8");
  const preview =
    (opening: string, args: object[]): Timer =>
    () => {
      sandbox.write("index.js", opening + program);
      stack.declare(args);
      return stack.time("preview");
    };
  return [
    ["`preview` with `settle()`", preview('require("pulumi-steady").settle();', declared), preview("", stack.args())],
  ];
};

const TOOLS = { wrap, up, settle };
export const OTHER_PROVIDER_TOOLS = Object.keys(TOOLS);

export async function timeOtherProviders(names: string[], sizes: number[], settings: Settings): Promise<void> {
  const tools = Object.entries(TOOLS).filter(([name]) => names.includes(name));
  if (tools.length > 0) printHead(["Work", "Resources", "With", "Without", "With / without", "Requests", "Runs"]);
  for (const [, tool] of tools) {
    for (const size of sizes) {
      const stacks: PulumiStack[] = [];
      const open = async (contender: Program): Promise<PulumiStack> => {
        const stack = await PulumiStack.open({ system: "awx", size, contender }, settings.latency);
        stacks.push(stack);
        await stack.fill();
        return stack;
      };
      try {
        for (const [title, ...timers] of await tool(open, size)) {
          const [ours, without] = await inTurns(timers, settings);
          const both = (key: "requests" | "runs"): string =>
            `${FORMATS.requests(ours[key])} and ${FORMATS.requests(without[key])}`;
          const times = [ours, without].map(({ seconds }) => FORMATS.seconds(seconds));
          const ratio = (ours.seconds / without.seconds).toFixed(2);
          printLine([title, FORMATS.requests(size), ...times, ratio, both("requests"), both("runs")]);
        }
      } finally {
        await Promise.all(stacks.map((stack) => stack.dispose()));
      }
    }
  }
}
