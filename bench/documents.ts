import assert from "node:assert/strict";
import { inventory } from "../providers/awx/inventory";
import { startAwx } from "../simulators";
import { TestStack } from "../testing/stack/test-stack";
import type { Growth } from "./report";
import { isEnough, median } from "./sampling";

const MEGABYTES = [1, 10];

/** One entry of the same document, in each format. The two are of nearly one length. */
const ENTRIES = {
  JSON: (id: string): string => `"host_${id}":{"rack":"rack-${id}","port":8080,"roles":["web","cache"]}`,
  YAML: (id: string): string => `host_${id}:\n  rack: rack-${id}\n  port: 8080\n  roles:\n  - web\n  - cache`,
};

function documentOf(format: keyof typeof ENTRIES, megabytes: number): string {
  const entry = (_: unknown, index: number): string => ENTRIES[format](String(index).padStart(7, "0"));
  const entries = Array.from({ length: megabytes * Math.ceil(1e6 / ENTRIES.JSON("0000000").length) }, entry);
  return format === "JSON" ? `{${entries.join(",")}}` : entries.join("\n");
}

/** Times check and diff in this process, on `variables` that are spelt otherwise than the stored JSON. */
export async function timeDocuments(growth: Growth, runs: number, sizes = MEGABYTES): Promise<void> {
  for (const megabytes of sizes) {
    const simulator = await startAwx();
    try {
      const stack = new TestStack(simulator);
      const declare = (variables: string): TestStack =>
        stack.declare("big", inventory, { name: "big", organization: 1, variables });
      await declare(documentOf("JSON", megabytes)).up();
      for (const format of ["JSON", "YAML"] as const) {
        const times: number[] = [];
        while (!isEnough(times, runs)) {
          // A new text each time, which no cache has seen.
          declare(documentOf(format, megabytes) + "\n".repeat(times.length + 1));
          const start = performance.now();
          const { changes } = await stack.preview();
          times.push((performance.now() - start) / 1000);
          assert.deepEqual(changes, {}, "a respelt document showed as a change");
        }
        growth.add(`check and diff of ${format} \`variables\``, megabytes, "MB", median(times), times.length);
      }
    } finally {
      await simulator.close();
    }
  }
}
