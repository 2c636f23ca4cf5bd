// Pulumi stores nothing of an object until `create` has returned, and tells no provider of a creation that was killed.
// So this machine keeps a record of each, from before its first request until the engine has stored the id.
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { shortHash } from "../values/hash";

export interface CreationRecord {
  readonly urn: string;
  readonly token: string;
  readonly server: string;
  /** The object's name, unless that may be secret. */
  readonly name?: string | undefined;
  /** Once the server has given it. */
  readonly id?: string | undefined;
  /** The entries of `RunStore.unfinished` that stand for the object if it was left. */
  readonly leaves?: string[] | undefined;
  /** A later `up` has already warned of it. */
  readonly isReported?: boolean | undefined;
}

/** It has at most one record for each URN. */
export interface CreationLog {
  /** The records of the stack that this URN is in. */
  ofStack(urn: string): CreationRecord[];
  put(record: CreationRecord): void;
  drop(urn: string): void;
  /**
   * The engine is about to be given the id. The record goes once that is stored.
   * @param programsFolder where the program looks for records
   */
  handOver(urn: string, programsFolder: string | undefined): void;
}

const stackOf = (urn: string): string => urn.split("::", 2).join("::");

export const runsFolder = (): string => join(process.env.PULUMI_HOME || join(homedir(), ".pulumi"), "steady");

/** For a run that no engine drives, or that ends with its engine. It keeps the records as texts among others. */
export function logIn(texts: Iterable<string> & Record<"add" | "delete", (text: string) => unknown>): CreationLog {
  const starting = (urn: string): string[] => {
    const start = JSON.stringify({ urn }).slice(0, -'"}'.length);
    return [...texts].filter((text) => text.startsWith(start));
  };
  const drop = (urn: string): void => {
    for (const text of starting(urn)) if (JSON.parse(text).urn === urn) texts.delete(text);
  };
  return {
    ofStack: (urn) => starting(`${stackOf(urn)}::`).map((text) => JSON.parse(text)),
    put({ urn, ...rest }) {
      drop(urn);
      texts.add(JSON.stringify({ urn, ...rest }));
    },
    drop,
    handOver: drop,
  };
}

/** A file for each record. */
export class CreationFiles implements CreationLog {
  constructor(private readonly folder: string) {}

  private prefix(urn: string): string {
    return `creation.${shortHash(stackOf(urn))}.`;
  }

  private pathOf(urn: string): string {
    return join(this.folder, this.prefix(urn) + shortHash(urn));
  }

  /** Another process of the run may remove the file at any moment. */
  private read(path: string): CreationRecord | undefined {
    try {
      return JSON.parse(readFileSync(path, "utf8"));
    } catch {
      return undefined;
    }
  }

  ofStack(urn: string): CreationRecord[] {
    const prefix = this.prefix(urn);
    const names = existsSync(this.folder) ? readdirSync(this.folder).filter((name) => name.startsWith(prefix)) : [];
    return names.flatMap((name) => this.read(join(this.folder, name)) ?? []);
  }

  put(record: CreationRecord): void {
    const draft = join(this.folder, `draft.${process.pid}`);
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    writeFileSync(draft, JSON.stringify(record), { mode: 0o600 });
    renameSync(draft, this.pathOf(record.urn));
  }

  drop(urn: string): void {
    rmSync(this.pathOf(urn), { force: true });
  }

  /** A provider can outlive a killed engine, so only the program can tell, through `stored`. */
  handOver(urn: string, programsFolder: string | undefined): void {
    // The Automation API can give the engine another PULUMI_HOME than its inline program has.
    if (programsFolder !== this.folder) this.drop(urn);
  }

  /** The engine gives the program an id only once it has stored it. */
  stored(urn: string, id: string): void {
    const path = this.pathOf(urn);
    if (existsSync(path) && this.read(path)?.id === id) this.drop(urn);
  }
}
