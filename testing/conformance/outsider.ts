import { RunStore } from "../../core/dynamic-host/run-store";
import { skippingPauses } from "../../core/http/clock";
import type { Definition } from "../../core/lifecycle/definition";
import { Operation } from "../../core/lifecycle/operation";
import type { Reading } from "../../core/lifecycle/reading";
import { Session } from "../../core/lifecycle/session";
import { converge, within } from "../../core/lifecycle/write/converge";
import { publicPath } from "../../core/schema/explain";
import { parseArgs } from "../../core/schema/parse";
import type { Value, ValueMap } from "../../core/values/value";
import { PROJECT } from "../stack/engine/resource";
import type { TestStack } from "../stack/test-stack";
import { type Args, plain, type Subject, type TestServer } from "./subject";

/** An object, and what the definition's calls need to reach it. */
export interface Target {
  readonly id: string;
  readonly args: Args;
  readonly memo: ValueMap;
}

/** Someone else with access to the server: through the subject's hooks, or else the definition's own calls. */
export class Outsider {
  constructor(
    private readonly definition: Definition,
    private readonly subject: Subject,
    private readonly server: TestServer,
    private readonly access: Pick<TestStack, "env" | "config" | "settle">,
  ) {}

  /** Sets a field to `value`, taking away the entries of `former`. */
  async edit(target: Target, field: string, value: unknown, former: unknown): Promise<void> {
    const hook = this.subject.edit?.[field];
    await (hook ? hook(this.server, target.id, value) : this.write(target, field, value, former));
    await this.server.settle?.();
  }

  async add(target: Target, field: string, entries: unknown): Promise<void> {
    const hook = this.subject.add?.[field];
    await (hook ? hook(this.server, target.id, entries) : this.write(target, field, entries, undefined));
    await this.server.settle?.();
  }

  /** Writes a value as the server gave it, through the definition's own calls. */
  async rewrite(target: Target, field: string, value: Value | undefined): Promise<void> {
    const given = JSON.parse(JSON.stringify({ [field]: value ?? "" }, (_, inner) => inner ?? undefined)) as ValueMap;
    await this.send(target, field, given, {});
  }

  async delete(target: Target): Promise<void> {
    const { id } = target;
    await (this.subject.delete
      ? this.subject.delete(this.server, id)
      : this.act(target, async (operation) => {
          const current = await operation.read(id, { extent: "brief" });
          if (current)
            await this.definition.api().delete({ ...(await operation.context()), id, current, successor: undefined });
        }));
    await this.server.settle?.();
  }

  /** The id of the object that holds the name in `args`. */
  find(args: Args): Promise<string | undefined> {
    return this.act({ args, memo: {} }, async (operation) => this.definition.api().find?.(await operation.context()));
  }

  read(target: Target): Promise<Reading | undefined> {
    return this.act(target, (operation) => operation.read(target.id, { extent: "everything" }));
  }

  private write(target: Target, field: string, value: unknown, former: unknown): Promise<unknown> {
    return this.send(target, field, this.parse({ [field]: value }), this.parse({ [field]: former }));
  }

  private send(target: Target, field: string, given: ValueMap, lastApplied: ValueMap): Promise<unknown> {
    const work = async (operation: Operation): Promise<unknown> => {
      const current = await operation.read(target.id, { extent: "everything" });
      if (!current) throw new Error(`${operation.noun} ${target.id} is gone.`);
      const only = operation
        .compare(current, operation.scope.args, lastApplied)
        .children?.filter(({ path }) => path[0] === field);
      return converge(operation, current, { id: target.id, lastApplied, isDue: within(only ?? []) }).catch(
        (cause: Error) => {
          throw new Error(`The outside edit, made through the definition's own api, failed: ${cause.message}`, {
            cause,
          });
        },
      );
    };
    return this.act({ ...target, args: { ...target.args, [field]: undefined } }, work, given);
  }

  private act<T>(
    { args, memo }: Omit<Target, "id">,
    work: (operation: Operation) => Promise<T>,
    more: ValueMap = {},
  ): Promise<T> {
    const { env, config, settle } = this.access;
    const store = new RunStore(new Set());
    const session = new Session({ env, log: async () => undefined, store, readStack: async () => ({}) });
    session.config = { get: (key) => config[key] ?? config[`${PROJECT}:${key}`] };
    const run = (): Promise<T> =>
      work(new Operation(session, this.definition, { args: { ...this.parse(args), ...more }, memo, secrets: [] }));
    return settle ? skippingPauses(settle, run) : run();
  }

  /** Validates some of the arguments, without asking for the others. */
  parse(args: Args): ValueMap {
    const given = plain(args);
    const fields = Object.entries(this.definition.fields).filter(([name]) => name in given);
    const shape = {
      kind: "object",
      fields: Object.fromEntries(fields),
      others: this.definition.delegation?.others,
    } as const;
    const { args: parsed, problems } = parseArgs({ shape, options: {} }, given);
    const [problem] = problems;
    if (problem) throw new Error(`The subject's ${publicPath(problem.path, [])} ${problem.reason}.`);
    return parsed;
  }
}
