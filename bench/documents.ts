import assert from "node:assert/strict";
import { Inventory } from "../providers/awx";
import { startAwx } from "../simulators";
import { TestStack } from "../testing/stack/test-stack";
import { OPERATIONS as ALL_OPERATIONS } from "./operations";
import { PulumiStack } from "./pulumi-stack";
import { type Growth, printHead, printLine } from "./report";
import { isEnough, median } from "./sampling";
import type { Contender } from "./stack";

const MEGABYTES = [1, 10];
const LATENCY_MS = 50;

/** One entry of the same document, in each format. The two are of nearly one length. */
const ENTRIES = {
  JSON: (id: string): string => `"host_${id}":{"rack":"rack-${id}","port":8080,"roles":["web","cache"]}`,
  YAML: (id: string): string => `host_${id}:\n  rack: rack-${id}\n  port: 8080\n  roles:\n  - web\n  - cache`,
};

type Format = keyof typeof ENTRIES;
const FORMATS = Object.keys(ENTRIES) as Format[];

function documentOf(format: Format, megabytes: number): string {
  const entry = (_: unknown, index: number): string => ENTRIES[format](String(index).padStart(7, "0"));
  const entries = Array.from({ length: megabytes * Math.ceil(1e6 / ENTRIES.JSON("0000000").length) }, entry);
  return format === "JSON" ? `{${entries.join(",")}}` : entries.join("\n");
}

type Report = (title: string, time: () => Promise<number>) => Promise<void>;

const argsWith = (variables: string): object => ({ name: "big", organization: 1, description: "Large", variables });

async function sample(time: () => Promise<number>, runs: number): Promise<number[]> {
  const times: number[] = [];
  while (!isEnough(times, runs)) times.push(await time());
  return times;
}

const CONTENDERS = ["floor", "plain", "steady"] as const;
const OPERATIONS = ["preview", "preview-refresh"] as const;

/** The most that ours may take, in times the plain provider's time. */
const TARGET = 2;

/** Every contender is given the same string. The plain provider is too slow for more than the target's megabyte. */
async function underCli(format: Format, megabytes: number, runs: number, growth: Growth): Promise<string[][]> {
  const stacks = new Map<Contender, PulumiStack>();
  const rows: string[][] = [];
  try {
    for (const contender of CONTENDERS.filter((one) => one !== "plain" || megabytes === 1)) {
      const stack = await PulumiStack.open({ system: "awx", size: 1, contender }, LATENCY_MS);
      stacks.set(contender, stack);
      stack.declare([argsWith(documentOf(format, megabytes))]);
      await stack.fill();
    }
    for (const operation of OPERATIONS) {
      const title = `${ALL_OPERATIONS[operation].title} of ${format} \`variables\``;
      const seconds = { floor: Number.NaN, plain: Number.NaN, steady: Number.NaN };
      for (const [contender, stack] of stacks) {
        const times = await sample(async () => (await stack.time(operation)).seconds, runs);
        growth.add(`${title}, ${contender}`, megabytes, "MB", median(times), times.length);
        Object.assign(seconds, { [contender]: median(times) });
      }
      const [toPlain, toFloor] = [seconds.steady / seconds.plain, seconds.steady / seconds.floor];
      if (stacks.has("plain"))
        rows.push([title, toPlain.toFixed(2), toFloor.toFixed(2), toPlain <= TARGET ? "met" : "missed"]);
    }
    return rows;
  } finally {
    for (const stack of stacks.values()) await stack.dispose();
  }
}

async function inProcess(megabytes: number, report: Report): Promise<void> {
  const simulator = await startAwx();
  const stack = new TestStack(simulator);
  let spelling = 0;
  const preview = async (format: Format): Promise<number> => {
    // A new text each time, which no cache has seen.
    stack.declare("big", Inventory, argsWith(documentOf(format, megabytes) + "\n".repeat(++spelling)));
    const start = performance.now();
    assert.deepEqual((await stack.preview()).changes, {}, "a respelt document showed as a change");
    return (performance.now() - start) / 1000;
  };
  try {
    await stack.declare("big", Inventory, argsWith(documentOf("JSON", megabytes))).up();
    for (const format of FORMATS)
      await report(`\`TestStack\` preview of ${format} \`variables\``, () => preview(format));
  } finally {
    await simulator.close();
  }
}

/** Times an inventory whose `variables` are large and unchanged, under the real CLI and in this process. */
export async function timeDocuments(growth: Growth, runs: number, sizes = MEGABYTES): Promise<void> {
  const ratios: string[][] = [];
  for (const megabytes of sizes) {
    for (const format of FORMATS) ratios.push(...(await underCli(format, megabytes, runs, growth)));
    await inProcess(megabytes, async (title, time) => {
      const times = await sample(time, runs);
      growth.add(title, megabytes, "MB", median(times), times.length);
    });
  }
  if (ratios.length > 0) printHead(["1 MB", "Ours / plain", "Ours / floor", `At most ${TARGET}x plain`]);
  for (const row of ratios) printLine(row);
}
