import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isatty } from "node:tty";
import type { EngineEvent } from "@pulumi/pulumi/automation";
import { LOCK_VARIABLE, SCOPE_VARIABLE, UP_VARIABLE } from "../../core/lock/file";
import { type EventServer, startEventServer } from "./event-server";

export interface Outcome {
  /** The CLI's exit code, or null if it did not start or run to its end. */
  code: number | null;
  events: EngineEvent[];
  stderr: string;
  /** The keys of the lock file's entries that `settle()` used, under `up`. */
  settled?: string[];
}

export interface Project {
  cwd: string;
  lockPath: string;
  /** Whether the run is a part of `pulumi-steady up`. */
  isUp?: boolean;
}

const failed = (stderr: string): Outcome => ({ code: null, events: [], stderr });

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const KEPT_CHARACTERS = 8000;

/** A PULUMI_OPTION_ variable sets any flag, such as --show-secrets. */
function environment({ lockPath }: Project): NodeJS.ProcessEnv {
  const kept = Object.entries(process.env).filter(([name]) => !/^PULUMI_OPTION_(?!STACK$)/i.test(name));
  return { ...Object.fromEntries(kept), [LOCK_VARIABLE]: lockPath, [UP_VARIABLE]: undefined };
}

function scopeOf(args: string[]): string {
  const valuesOf = (flag: RegExp): string[] => args.flatMap((each) => (flag.test(each) ? each.replace(flag, "") : []));
  return JSON.stringify([valuesOf(/^--target(?:-replace)?=/), valuesOf(/^--exclude=/)]);
}

/** Where Pulumi's own display goes, if it is shown. It can then ask its questions too. */
type Display = "stdout" | "stderr";

/**
 * Interrupts a process if this one dies, as by SIGKILL, before it calls the returned function. Pulumi would go on
 * unwatched, and 3.219 then waits for ever to send its events. Windows ends a process's children by itself.
 */
function interruptIfOrphaned(pid: number | undefined): () => void {
  if (pid === undefined || process.platform === "win32") return () => {};
  const watcher = spawn("/bin/sh", ["-c", 'read line || kill -INT "$0"', String(pid)], {
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // The run needs no shell.
  watcher.on("error", () => {});
  return () => void (watcher.pid && watcher.kill());
}

async function run(args: string[], cwd: string, env: NodeJS.ProcessEnv, output: Display | "captured" | "ignored") {
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`--cwd: ${cwd} is not a folder.`);
  // At a second interrupt Pulumi abandons its steps, so it must get each once: from the terminal, or else from here.
  const sharesSignals = process.platform === "win32" || [0, 1, 2].some(isatty);
  let [stdout, stderr, isInterrupted] = ["", "", false];
  const interrupt = (signal: NodeJS.Signals): void => {
    isInterrupted = true;
    stopWatching();
    if (signal !== "SIGINT" || !sharesSignals) child.kill("SIGINT");
  };
  // Listening first leaves no moment in which a signal would end this process and leave Pulumi running.
  for (const signal of SIGNALS) process.on(signal, interrupt);
  const child = spawn("pulumi", args, {
    cwd,
    env,
    detached: !sharesSignals,
    stdio:
      output === "stdout" || output === "stderr"
        ? ["inherit", process[output], "inherit"]
        : ["ignore", output === "captured" ? "pipe" : "ignore", "pipe"],
  });
  const stopWatching = interruptIfOrphaned(child.pid);
  child.stdout?.setEncoding("utf8").on("data", (text: string) => {
    stdout += text;
  });
  child.stderr?.setEncoding("utf8").on("data", (text: string) => {
    stderr = (stderr + text).slice(-KEPT_CHARACTERS);
  });
  try {
    const [code] = await once(child, "close").catch((error: NodeJS.ErrnoException) => {
      throw error.code === "ENOENT" ? new Error("There is no pulumi on PATH. Install the Pulumi CLI.") : error;
    });
    if (isInterrupted) throw new Error("The run was interrupted.");
    return { code: code as number | null, stdout, stderr };
  } finally {
    stopWatching();
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}

/** Runs the `pulumi` on PATH. */
export async function operate(args: string[], project: Project, display?: Display): Promise<Outcome> {
  const folder = project.isUp ? mkdtempSync(resolve(tmpdir(), "pulumi-steady-up-")) : undefined;
  const settled = folder && join(folder, "settled");
  let server: EventServer | undefined;
  try {
    if (settled) writeFileSync(settled, "");
    server = await startEventServer();
    // `--event-log` is a hidden flag.
    const env = {
      ...environment(project),
      PULUMI_DEBUG_COMMANDS: "true",
      [SCOPE_VARIABLE]: scopeOf(args),
      [UP_VARIABLE]: settled,
    };
    const { code, stderr } = await run(
      [...args, `--event-log=${server.address}`],
      project.cwd,
      env,
      display ?? "ignored",
    );
    return { code, events: server.events(), stderr, settled: settled ? readFileSync(settled, "utf8").split("\n") : [] };
  } catch (error) {
    return failed((error as Error).message);
  } finally {
    server?.close();
    if (folder) rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

/** What a command prints. It throws with Pulumi's own words if the command fails. */
export async function outputOf(args: string[], project: Project): Promise<string> {
  const { code, stdout, stderr } = await run(args, project.cwd, environment(project), "captured");
  if (code !== 0) throw new Error(stderr.trim().replace(/^error: /, "") || `pulumi exited with ${code}`);
  return stdout;
}
