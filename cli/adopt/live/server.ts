// Reads a server's objects through their definitions, as `get` would.
import pLimit from "p-limit";
import type { Config } from "../../../core/connection/settings";
import type { Environment } from "../../../core/connection/system";
import { RunStore } from "../../../core/dynamic-host/run-store";
import { hasStatus } from "../../../core/http/status";
import type { Definition } from "../../../core/lifecycle/definition";
import { Operation } from "../../../core/lifecycle/operation";
import type { Reading } from "../../../core/lifecycle/reading";
import { Session } from "../../../core/lifecycle/session";
import type { Path } from "../../../core/values/path";
import type { ValueMap } from "../../../core/values/value";
import { definitions } from "../../../providers";
import type { Omission } from "../types";
import type { Filter, Listed, Listing, Live, Source } from "./types";

const READS_AT_ONCE = 16;

export const addressOf = ({ token }: Definition, { id, name }: Listed): string =>
  `${token.replace(":", ".")} ${id} ${JSON.stringify(name)}`;

const isRefusal = (error: unknown): boolean => hasStatus(error, 403, 404);

export class Server {
  readonly unread: Omission[] = [];
  readonly skipped: Omission[] = [];
  private readonly session: Session;
  private readonly classes: ReadonlyMap<string, Definition>;
  /** By the id of the object that is being read. */
  private readonly warnings = new Map<string | undefined, Set<string>>();
  private readonly limit = pLimit(READS_AT_ONCE);
  private readonly listingOperation: Operation;

  constructor(
    system: string,
    private readonly source: Source,
    config: Config,
    env: Environment,
  ) {
    const all = Object.entries(definitions).flatMap(([token, load]) => (token.startsWith(`${system}:`) ? load() : []));
    this.classes = new Map(all.map((definition) => [definition.name, definition]));
    this.session = new Session({
      env,
      store: new RunStore(new Set()),
      readStack: () => Promise.reject(new Error("There is no stack.")),
      log: async ({ urn, level, text }) => void (level === "warning" && this.warnings.get(urn)?.add(text)),
    });
    this.session.config = config;
    this.listingOperation = this.operation(all[0] as Definition, {});
  }

  get connection(): Operation["connection"] {
    return this.listingOperation.connection;
  }

  private operation(definition: Definition, args: ValueMap, object?: Listed): Operation {
    const urn = object && `${object.type} ${object.id}`;
    return new Operation(this.session, definition, { args, secrets: [], memo: object?.memo, urn });
  }

  async readAll(filter: Filter): Promise<Live[]> {
    const operation = this.listingOperation;
    const listed: Listed[] = [];
    const listing: Listing = {
      add: (object) => void listed.push(object),
      skip: (address, reason) => void this.skipped.push({ address, reason }),
      part: (address, list) =>
        list().catch((error: unknown) => {
          if (!isRefusal(error)) throw error;
          this.unread.push({ address, reason: operation.describe(error) });
        }),
    };
    await operation.guard(async () => this.source.list((await this.connection.client()) as never, filter, listing));
    // The same server gives the same program, in whatever order its replies come.
    const types = [...this.classes.keys()];
    const { compare } = new Intl.Collator("en", { numeric: true });
    const read = await this.limit.map(listed, (object) => this.read(object));
    this.unread.sort((a, b) => compare(a.address, b.address));
    return read
      .flat()
      .sort((a, b) => types.indexOf(a.type) - types.indexOf(b.type) || compare(a.name, b.name) || compare(a.id, b.id));
  }

  private async read(object: Listed): Promise<Live[]> {
    const definition = this.classes.get(object.type) as Definition;
    const fields = Object.entries(definition.fields).flatMap(([name, { options }]) =>
      options.role || this.source.undeclared?.includes(name) ? [] : name,
    );
    const remarks = new Set<string>();
    this.warnings.set(`${object.type} ${object.id}`, remarks);
    const operation = this.operation(definition, {}, object);
    const readWith = (reveal: string[]): Promise<Reading | undefined> =>
      this.operation(definition, { reveal }, object).read(object.id, { shared: true });

    /** The fields that this user may read, found by halves. */
    const readable = (some: string[]): Promise<string[]> =>
      readWith(some).then(
        () => some,
        async (error: unknown) => {
          if (!isRefusal(error)) throw error;
          if (some.length > 1)
            return [
              ...(await readable(some.slice(0, some.length >> 1))),
              ...(await readable(some.slice(some.length >> 1))),
            ];
          remarks.add(`${some[0]} could not be read, and is not declared: ${operation.describe(error)}`);
          return [];
        },
      );
    const whatever = (): Promise<Reading | undefined> =>
      readWith(fields).catch(async (error: unknown) => {
        if (!isRefusal(error)) throw error;
        return (await readWith([])) && readWith(await readable(fields));
      });

    try {
      const reading = await operation.guard(whatever);
      if (!reading) throw new Error("A list has it, but the server then showed that it is gone.");
      if (reading.warning) remarks.add(operation.mask(reading.warning));
      return [{ ...object, definition, reading, remarks: [...remarks] }];
    } catch (error) {
      this.unread.push({ address: addressOf(definition, object), reason: (error as Error).message });
      return [];
    }
  }

  /** The places in `args` that the server treats as secret. It throws if that cannot be told. */
  secretsIn(object: Live, args: ValueMap): Promise<Path[]> {
    const { definition } = object;
    const operation = this.operation(definition, args, object);
    const ask = async (): Promise<Path[]> =>
      (await definition.api().secretsIn?.({ ...(await operation.context()), preview: true }, undefined)) ?? [];
    return this.limit(() => operation.guard(ask));
  }
}
