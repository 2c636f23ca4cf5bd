import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { OCI_IDS } from "../../simulators";
import { startServer } from "../server";
import type { Stack } from "../stack";
import { configuration } from "./fleet";
import { getTools, Tofu } from "./tofu";

const SAMPLE_MS = 250;

function statusOf(pid: string): string {
  try {
    return readFileSync(`/proc/${pid}/status`, "utf8");
  } catch {
    return ""; // The process has ended since it was listed.
  }
}

/** The largest peak resident size among a process's children, in bytes. It is 0 without Linux's /proc. */
function childrenPeak(parent: number | undefined): number {
  const pids = existsSync("/proc") ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];
  const children = pids.map(statusOf).filter((status) => status.includes(`\nPPid:\t${parent}\n`));
  return Math.max(0, ...children.map((status) => Number(/^Vm(?:HWM|RSS):\s*(\d+)/m.exec(status)?.[1] ?? 0) * 1024));
}

/** Oracle's provider under OpenTofu: `up` is an apply, and `preview-refresh` a plan. */
export async function openTerraform(size: number, latency: number): Promise<Stack> {
  const { simulator, time } = await startServer("oci", latency);
  const tofu = new Tofu(
    await getTools(),
    simulator,
    configuration(simulator, { count: size, shape: OCI_IDS.flexShape }),
  );
  await tofu.init();
  let isFull = false;
  return {
    async fill() {
      if (!isFull) await tofu.apply(100);
      isFull = true;
    },
    async time(operation) {
      let memory = 0;
      const sampler = setInterval(() => {
        memory = Math.max(memory, childrenPeak(tofu.pid));
      }, SAMPLE_MS);
      const timed = await time(() => (operation === "up" ? tofu.apply() : tofu.check())).finally(() =>
        clearInterval(sampler),
      );
      isFull = true;
      const state = tofu.state();
      assert.equal(JSON.parse(state).resources[0].instances.length, size, "Terraform's state misses instances");
      return { ...timed, memory: memory || Number.NaN, stateBytes: Buffer.byteLength(state) / size };
    },
    async dispose() {
      tofu.dispose();
      await simulator.close();
    },
  };
}
