import { STACK } from "../engine/sandbox";
import { timeAdopt } from "./adopt";
import { timeClasses } from "./classes";
import { runSteady } from "./command";
import { timeContent } from "./content";
import { timeDocuments } from "./documents";
import type { Settings } from "./measure";
import { OTHER_PROVIDER_TOOLS, timeOtherProviders } from "./other-providers";
import { timeEvaluate } from "./policies";
import { PulumiStack } from "./pulumi-stack";
import { Growth } from "./report";
import { inTurns, type Timer } from "./sampling";
import type { SystemName } from "./systems";

export const TOOLS = [
  "evaluate",
  "documents",
  "content",
  "pack",
  "check",
  ...OTHER_PROVIDER_TOOLS,
  "adopt",
  "resources",
];

const STACK_SIZES = [100, 1000];
const SIZES = [1, ...STACK_SIZES];

function commandsOf(stack: PulumiStack, tools: string[]): [string, Timer][] {
  const { sandbox, server } = stack;
  // It exits with 0 only when nothing has changed and nothing mandatory was found.
  const check = (): Promise<unknown> => runSteady(sandbox, ["check", "--stack", STACK, ...sandbox.policyPack()]);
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
  systems: SystemName[] | undefined,
  sizes: number[] | undefined,
  settings: Settings,
): Promise<void> {
  const { latency, runs } = settings;
  const growth = new Growth();
  if (tools.includes("evaluate")) timeEvaluate(growth, sizes);
  for (const system of tools.includes("pack") || tools.includes("check") ? (systems ?? ["awx" as const]) : []) {
    for (const size of sizes ?? STACK_SIZES) {
      const stack = await PulumiStack.open({ system, size, contender: "steady" }, latency);
      try {
        await stack.fill();
        const commands = commandsOf(stack, tools);
        const samples = await inTurns(
          commands.map(([, timer]) => timer),
          settings,
        );
        for (const [at, { seconds, runs }] of samples.entries())
          growth.add(`${commands[at]?.[0]}, ${system}`, size, "resources", seconds, runs);
      } finally {
        await stack.dispose();
      }
    }
  }
  await timeOtherProviders(tools, sizes ?? SIZES, settings);
  if (tools.includes("adopt")) await timeAdopt(systems, sizes ?? SIZES, settings);
  if (tools.includes("resources")) await timeClasses(systems, sizes ?? SIZES, settings);
  if (tools.includes("content")) await timeContent({ latency, runs }, tools.length === 1 ? sizes : undefined);
  if (tools.includes("documents")) await timeDocuments(growth, runs, tools.length === 1 ? sizes : undefined);
}
