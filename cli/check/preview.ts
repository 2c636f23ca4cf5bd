import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import type { EngineEvent } from "@pulumi/pulumi/automation";
import { readEvents } from "./events";

export interface Outcome {
  /** The CLI's exit code, or null if it did not start or run to its end. */
  code: number | null;
  events: EngineEvent[];
  stderr: string;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const KEPT_CHARACTERS = 8000;

function environment(): NodeJS.ProcessEnv {
  // A PULUMI_OPTION_ variable sets any flag, such as --show-secrets.
  const kept = Object.entries(process.env).filter(([name]) => !/^PULUMI_OPTION_(?!STACK$)/i.test(name));
  // `--event-log` is a hidden flag.
  return { ...Object.fromEntries(kept), PULUMI_DEBUG_COMMANDS: "true" };
}

/** Runs the `pulumi` on PATH. Debug events hold secrets in clear, so the log is private and outlives no run. */
export async function preview(args: string[], cwd: string): Promise<Outcome> {
  const failed = (stderr: string): Outcome => ({ code: null, events: [], stderr });
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) return failed(`--cwd: ${cwd} is not a folder.`);

  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  const folder = mkdtempSync(resolve(tmpdir(), "pulumi-steady-check-"));
  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    const log = join(folder, "events.jsonl");
    writeFileSync(log, "", { mode: 0o600 });
    const child = spawn("pulumi", [...args, `--event-log=${log}`], {
      cwd,
      env: environment(),
      stdio: ["ignore", "ignore", "pipe"],
      signal: stop.signal,
      killSignal: "SIGINT",
    });
    let stderr = "";
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-KEPT_CHARACTERS);
    });
    const [code] = await once(child, "close");
    return { code, events: readEvents(readFileSync(log, "utf8")), stderr };
  } catch (error) {
    const { code, syscall, message } = error as NodeJS.ErrnoException;
    if (stop.signal.aborted) return failed("The check was interrupted.");
    const isMissing = code === "ENOENT" && syscall?.startsWith("spawn");
    return failed(isMissing ? "There is no pulumi on PATH. Install the Pulumi CLI." : message);
  } finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
