import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile, rm } from "node:fs/promises";
import { promisify } from "node:util";
import treeKill from "tree-kill";
import type { Environment } from "./environment";
import { type Events, parseEvents } from "./events";

export interface Result extends Events {
  /** The exit code, or null after a kill. */
  code: number | null;
  ok: boolean;
  /** Standard output and standard error, interleaved as a terminal shows them. */
  output: string;
  stdout: string;
}

/** A CLI command that is under way. */
export interface Running {
  result: Promise<Result>;
  /** Ends the CLI and every process under it with SIGKILL, as a crash of the machine would. */
  kill(): Promise<Result>;
  /** Signals the CLI alone. SIGINT is what Ctrl-C sends. */
  signal(signal: NodeJS.Signals): void;
}

/** Starts `pulumi`, as found on the PATH of `env`. With `eventLog`, events pass through that file into the result. */
export function startCommand(args: string[], cwd: string, env: Environment, eventLog?: string): Running {
  const child = spawn("pulumi", eventLog ? [...args, "--event-log", eventLog] : args, {
    cwd,
    // `--event-log` is a hidden flag.
    env: { ...env, PULUMI_DEBUG_COMMANDS: eventLog && "true" },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  let stdout = "";
  child.stdout.setEncoding("utf8").on("data", (text: string) => {
    output += text;
    stdout += text;
  });
  child.stderr.setEncoding("utf8").on("data", (text: string) => {
    output += text;
  });
  const result = once(child, "close").then(async ([code]): Promise<Result> => {
    const events = parseEvents(eventLog ? await takeFile(eventLog) : "");
    return { code, ok: code === 0, output, stdout, ...events };
  });

  async function kill(): Promise<Result> {
    if (child.pid !== undefined && child.exitCode === null && child.signalCode === null) {
      // Frozen first, or the CLI would see its plugins die and record that in the state.
      if (process.platform !== "win32") child.kill("SIGSTOP");
      // Plugins run in process groups of their own, so they are found by parentage.
      await promisify<number, string>(treeKill)(child.pid, "SIGKILL");
    }
    return result;
  }

  return { result, kill, signal: (signal) => child.kill(signal) };
}

/** Reads and removes a file. A CLI that stopped before the engine started has written none. */
async function takeFile(path: string): Promise<string> {
  const text = await readFile(path, { encoding: "utf8", flag: "a+" });
  await rm(path);
  return text;
}
