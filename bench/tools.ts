import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "../engine/checkout";
import { STACK } from "../engine/sandbox";
import { timeContent } from "./content";
import { timeDocuments } from "./documents";
import type { Settings } from "./measure";
import { timeEvaluate } from "./policies";
import { DEFAULT_SETTINGS, PulumiStack } from "./pulumi-stack";
import { Growth } from "./report";
import { isEnough, median } from "./sampling";
import type { SystemName } from "./systems";

export const TOOLS = ["evaluate", "documents", "content", "pack", "check"];

const STACK_SIZES = [100, 1000];

type Timer = () => Promise<{ seconds: number }>;

function commandsOf(stack: PulumiStack, tools: string[]): [string, Timer][] {
  const { sandbox, server } = stack;
  // It exits with 0 only when nothing has changed and nothing mandatory was found.
  const check = (): Promise<unknown> =>
    promisify(execFile)(
      process.execPath,
      [join(CHECKOUT, "dist/cli/main.js"), "check", "--stack", STACK, ...sandbox.policyPack()],
      {
        cwd: sandbox.dir,
        env: { ...sandbox.env, ...DEFAULT_SETTINGS },
      },
    );
  const commands: Record<string, [string, Timer][]> = {
    pack: [
      ["`preview` without the pack", () => stack.time("preview")],
      ["`preview` with the pack", () => stack.time("preview", sandbox.policyPack())],
    ],
    check: [["`check`", () => server.time(check)]],
  };
  return tools.flatMap((tool) => commands[tool] ?? []);
}

/** `sizes` counts resources, or megabytes when documents alone are timed. */
export async function timeTools(
  tools: string[],
  systems: SystemName[],
  sizes: number[] | undefined,
  { latency, runs, repeatUnder }: Settings,
): Promise<void> {
  const growth = new Growth();
  if (tools.includes("evaluate")) timeEvaluate(growth, sizes);
  for (const system of tools.includes("pack") || tools.includes("check") ? systems : []) {
    for (const size of sizes ?? STACK_SIZES) {
      const stack = await PulumiStack.open({ system, size, contender: "steady" }, latency);
      try {
        await stack.prepare("preview");
        const pending = new Set(
          commandsOf(stack, tools).map(([title, timer]) => ({ title, timer, times: [] as number[] })),
        );
        while (pending.size > 0) {
          for (const command of pending) {
            const { title, timer, times } = command;
            times.push((await timer()).seconds);
            if (!isEnough(times, runs, repeatUnder)) continue;
            pending.delete(command);
            growth.add(`${title}, ${system}`, size, "resources", median(times), times.length);
          }
        }
      } finally {
        await stack.dispose();
      }
    }
  }
  if (tools.includes("content")) await timeContent({ latency, runs }, tools.length === 1 ? sizes : undefined);
  if (tools.includes("documents")) await timeDocuments(growth, runs, tools.length === 1 ? sizes : undefined);
}
