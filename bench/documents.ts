import assert from "node:assert/strict";
import { Inventory } from "../providers/awx";
import { startAwx } from "../simulators";
import { TestStack } from "../testing/stack/test-stack";
import type { OperationName } from "./operations";
import { PulumiStack } from "./pulumi-stack";
import type { Growth } from "./report";
import { isEnough, median } from "./sampling";

const MEGABYTES = [1, 10];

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

const argsWith = (variables: string | object): object => ({ name: "big", organization: 1, variables });

/** The floor parses nothing, so it is given the same document as an object. */
async function underCli(contender: "steady" | "floor", megabytes: number, report: Report): Promise<void> {
  const stack = await PulumiStack.open({ system: "awx", size: 1, contender }, 0);
  const declare = (format: Format): void => {
    const text = documentOf(format, megabytes);
    stack.declare([argsWith(contender === "floor" ? JSON.parse(text) : text)]);
  };
  const timer = (operation: OperationName) => async (): Promise<number> => (await stack.time(operation)).seconds;
  try {
    declare("JSON");
    await stack.prepare("preview");
    await report(`\`refresh\` of \`variables\`, ${contender}`, timer("refresh"));
    for (const format of contender === "floor" ? FORMATS.slice(0, 1) : FORMATS) {
      declare(format);
      await report(`\`preview\` of ${format} \`variables\`, ${contender}`, timer("preview"));
    }
  } finally {
    await stack.dispose();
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
  for (const megabytes of sizes) {
    const report: Report = async (title, time) => {
      const times: number[] = [];
      while (!isEnough(times, runs)) times.push(await time());
      growth.add(title, megabytes, "MB", median(times), times.length);
    };
    await underCli("steady", megabytes, report);
    await underCli("floor", megabytes, report);
    await inProcess(megabytes, report);
  }
}
