// Each explicit provider is a process of its own, and a killed run leaves nothing in the state. These stores are what
// the processes of one run know together, and what the next run knows of a killed one.
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeSync,
} from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { SteadyError } from "../errors";
import { lazy } from "../lazy";
import { shortHash } from "../values/hash";
import type { Value } from "../values/value";
import { CreationFiles, type CreationLog, logIn } from "./creation-log";

/** Facts by topic, for one process. Each owner has one value on a topic, and takes it back with `undefined`. */
export class RunStore {
  private readonly topics = new Map<string, Map<string, Value>>();

  /** @param unfinished the objects whose last write was not seen to end */
  constructor(
    readonly unfinished: Pick<Set<string>, "has"> & Record<"add" | "delete", (object: string) => unknown>,
    readonly creations: CreationLog = logIn(new Set()),
  ) {}

  set(topic: string, owner: string, value: Value | undefined): void {
    const values = this.topics.get(topic) ?? new Map<string, Value>();
    this.topics.set(topic, values);
    if (value === undefined) values.delete(owner);
    else values.set(owner, value);
  }

  get(topic: string): Value[] {
    return [...(this.topics.get(topic)?.values() ?? [])];
  }
}

const KEPT_MS = 30 * 24 * 3_600_000;

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The same for all the processes of one run on this machine. Each appends to a file of its own, and reads the others'. */
export class SharedRunStore extends RunStore {
  private readonly machine = shortHash(hostname());
  /** How many bytes of each other process's file have been read. */
  private readonly seen = new Map<string, number>();
  private readonly ownFile = lazy(() => {
    this.sweep();
    return create(this.folder, `${this.prefix}${process.pid}`);
  });

  /** @param run what tells this run from others that are under way */
  constructor(
    private readonly folder: string,
    private readonly run: string,
  ) {
    const name = (object: string): string => `unfinished.${shortHash(object)}`;
    super(
      {
        has: (object) => existsSync(join(folder, name(object))),
        add: (object) => closeSync(create(folder, name(object))),
        delete: (object) => rmSync(join(folder, name(object)), { force: true }),
      },
      new CreationFiles(folder),
    );
  }

  private get prefix(): string {
    return `${this.machine}.${shortHash(this.run)}.`;
  }

  override set(topic: string, owner: string, value: Value | undefined): void {
    super.set(topic, owner, value);
    writeSync(this.ownFile(), `${JSON.stringify({ topic, owner, value })}\n`);
  }

  override get(topic: string): Value[] {
    const { prefix } = this;
    for (const name of this.names()) {
      const pid = Number(name.slice(prefix.length));
      if (name.startsWith(prefix) && pid !== process.pid && isRunning(pid)) this.catchUp(name);
    }
    return super.get(topic);
  }

  private names(): string[] {
    return existsSync(this.folder) ? readdirSync(this.folder) : [];
  }

  private catchUp(name: string): void {
    const [path, from] = [join(this.folder, name), this.seen.get(name) ?? 0];
    if (statSync(path).size === from) return;
    const bytes = readFileSync(path);
    const end = bytes.lastIndexOf("\n") + 1;
    this.seen.set(name, end);
    for (const line of bytes.toString("utf8", from, end).split("\n").filter(Boolean)) {
      const { topic, owner, value } = JSON.parse(line) as { topic: string; owner: string; value?: Value };
      super.set(topic, owner, value);
    }
  }

  /** The engine ends a provider without notice, so each run removes the files of those before it. */
  private sweep(): void {
    for (const name of this.names()) {
      const path = join(this.folder, name);
      const [machine, , pid] = name.split(".");
      const isOver =
        machine === this.machine
          ? !isRunning(Number(pid))
          : Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) > KEPT_MS;
      if (isOver) rmSync(path, { force: true });
    }
  }
}

function create(folder: string, name: string): number {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, name), "w", 0o600);
  } catch (error) {
    const reason = (error as Error).message;
    throw new SteadyError(
      `This run cannot keep its records in ${folder}: ${reason}. Set PULUMI_HOME to a writable folder.`,
    );
  }
}
