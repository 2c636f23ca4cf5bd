import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse, stringify } from "yaml";
import { CHECKOUT } from "./checkout";
import { type Result, type Running, startCommand } from "./command";
import { type Environment, isolatedEnvironment } from "./environment";
import { type Engine, getEngine } from "./index";

export interface SandboxOptions {
  /** Variables for every command, such as a simulator's address and login. */
  env?: Environment;
  /** The text of `Pulumi.yaml`. By default the project is called "test" and runs `index.js`, without TypeScript. */
  project?: string;
  /** More of the checkout's dependencies that the program may require. */
  packages?: string[];
}

export interface RunOptions {
  /** Variables for this command only. */
  env?: Environment;
  /** `false` runs the command without `--event-log`, so that its result holds no events. */
  events?: boolean;
}

export const STACK = "dev";

/** A fixed passphrase and the salt that goes with it: they guard nothing, and spare every sandbox a `stack init`. */
const PASSPHRASE = "throw-away";
const SALT = "v1:kT3Q0SZA9OM=:v1:wzJ+rglwoUKGIR5p:S5PP0+jqrb4GtaAaaGRkuPb6r13tXA==";

const DEFAULT_PROJECT = stringify({
  name: "test",
  runtime: { name: "nodejs", options: { typescript: false } },
  main: "index.js",
});

const POLICY_PACK = "node_modules/pulumi-steady/policies";

const OPERATIONS = ["up", "preview", "refresh", "destroy"];

/**
 * A throw-away Pulumi project with one empty stack, its own file backend and its own home folder. In it,
 * `pulumi-steady` is this checkout's build. The CLI sees nothing of the user's environment.
 */
export class Sandbox {
  /** Variables for every later command. It may be edited between commands. */
  readonly env: Environment;
  /** The project's folder, in which commands run. */
  readonly dir: string;
  readonly projectName: string;
  readonly backend: string;
  readonly stateFile: string;
  readonly configFile: string;
  private readonly root = realpathSync(mkdtempSync(join(tmpdir(), "pulumi-steady-")));
  private readonly started = new Set<Running>();
  private commands = 0;

  constructor(
    readonly engine: Engine,
    { env, project = DEFAULT_PROJECT, packages = [] }: SandboxOptions = {},
  ) {
    const { name } = parse(project) as { name: string };
    const home = join(this.root, "home");
    this.projectName = name;
    this.dir = join(this.root, "project");
    this.backend = join(this.root, "backend");
    this.stateFile = join(this.backend, ".pulumi", "stacks", name, `${STACK}.json`);
    this.configFile = join(this.dir, `Pulumi.${STACK}.yaml`);
    this.env = {
      ...isolatedEnvironment(home, engine.bin),
      PULUMI_BACKEND_URL: pathToFileURL(this.backend).href,
      PULUMI_CONFIG_PASSPHRASE: PASSPHRASE,
      PULUMI_STACK: STACK,
      ...env,
    };

    mkdirSync(home);
    this.write("Pulumi.yaml", project);
    this.write("package.json", JSON.stringify({ name, private: true }));
    this.link("pulumi-steady", CHECKOUT);
    for (const dependency of ["@pulumi/pulumi", ...packages]) {
      this.link(dependency, join(CHECKOUT, "node_modules", dependency));
    }
    writeFile(this.configFile, stringify({ encryptionsalt: SALT }));
    writeFile(join(this.backend, ".pulumi", "meta.yaml"), stringify({ version: 1 }));
    writeFile(this.stateFile, JSON.stringify({ version: 3, checkpoint: { stack: `organization/${name}/${STACK}` } }));
  }

  /** Writes a file of the project. */
  write(path: string, text: string): void {
    writeFile(join(this.dir, path), text);
  }

  /** Copies a file of the checkout to the same place in the project. */
  copy(path: string): void {
    this.write(path, readFileSync(join(CHECKOUT, path), "utf8"));
  }

  /** The arguments that run the package's policy pack, with this config if there is one. */
  policyPack(config?: object): string[] {
    const args = ["--policy-pack", POLICY_PACK];
    if (!config) return args;
    this.write("policy.json", JSON.stringify(config));
    return [...args, "--policy-pack-config", "policy.json"];
  }

  /**
   * Starts `pulumi` with these arguments. `up`, `refresh` and `destroy` ask no question and skip their preview,
   * unless given `--skip-preview=false` or `--preview-only`.
   */
  start([command = "", ...args]: string[], { env, events = true }: RunOptions = {}): Running {
    const isOperation = OPERATIONS.includes(command);
    const writes = isOperation && command !== "preview" && !args.includes("--preview-only");
    const running = startCommand(
      [command, "--non-interactive", "--color=never", ...(writes ? ["--yes", "--skip-preview"] : []), ...args],
      this.dir,
      { ...this.env, ...env },
      isOperation && events ? join(this.root, `events-${this.commands++}.jsonl`) : undefined,
    );
    const forget = (): boolean => this.started.delete(running);
    this.started.add(running);
    running.result.then(forget, forget);
    return running;
  }

  /** Runs a command to its end. A failure is a result, not an exception. */
  run(args: string[], options?: RunOptions): Promise<Result> {
    return this.start(args, options).result;
  }

  /** Runs a command that has to succeed, and throws with the CLI's output when it does not. */
  async runOk(args: string[], options?: RunOptions): Promise<Result> {
    const result = await this.run(args, options);
    if (!result.ok) throw new Error(`pulumi ${args.join(" ")} exited with ${result.code}:\n${result.output}`);
    return result;
  }

  /** Kills the commands that still run, and removes every file. */
  async dispose(): Promise<void> {
    await Promise.all([...this.started].map((running) => running.kill()));
    endProgramsIn(join(this.dir, "node_modules", "bridged"));
    await rm(this.root, { recursive: true, force: true, maxRetries: 3 });
  }

  private link(name: string, target: string): void {
    const path = join(this.dir, "node_modules", name);
    mkdirSync(dirname(path), { recursive: true });
    symlinkSync(target, path, "junction");
  }
}

export async function createSandbox(options?: SandboxOptions): Promise<Sandbox> {
  return new Sandbox(await getEngine(), options);
}

/** The bridge leaves its provider running after each command. A sandbox's own are those started from its folder. */
function endProgramsIn(folder: string): void {
  if (!existsSync(folder)) return;
  for (const line of execFileSync("ps", ["-Awwo", "pid=,args="], { encoding: "utf8", maxBuffer: 2 ** 26 }).split(
    "\n",
  )) {
    const [, pid, command] = /^\s*(\d+) (.*)/.exec(line) ?? [];
    try {
      if (command?.startsWith(`${folder}/`)) process.kill(Number(pid));
    } catch {
      // It has just ended by itself.
    }
  }
}

function writeFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
