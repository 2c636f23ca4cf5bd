import assert from "node:assert/strict";
import { parse } from "yaml";
import type { Fault, Simulator } from "../../simulators/harness";
import { type DeclareOptions, TestStack } from "../../testing";

const NAME = "it";
const MOST_RUNS = 5;

/** The object that is to be replaced, as the first `up` left it. */
export interface Old {
  readonly id: string;
  readonly outputs: Record<string, unknown>;
}

export interface Replacement<Sim extends Simulator> {
  /** A simulator with `manual: true`. It is reset before each trial. */
  readonly sim: Sim;
  readonly resource: Parameters<TestStack["declare"]>[1];
  readonly before: object;
  /** They get `allowReplace`. Left out, the replacement is made with `--replace`. */
  readonly after?: object;
  /** Puts on a fresh server what the arguments name. */
  prepare?(): unknown;
  /** Whether the server still has the old object, or its disk, with all its data. */
  isWhole(old: Old): boolean | Promise<boolean>;
  /** How many objects of the kind the server has. */
  count(): number | Promise<number>;
  /** Asserts that nothing is left over once the stack has settled on the object `id`, such as a disk or a mark. */
  assertTidy?(id: string, old: Old): unknown;
  /** Does what a run's output tells the user to do on the server. */
  followAdvice?(text: string): unknown;
  /** A 403 by default. */
  readonly refusal?: Fault;
  /**
   * Kills the run before each request, in place of a refusal. The user goes on with a plain `up` on the same machine,
   * or with `up --refresh` on another.
   */
  readonly killed?: "same machine" | "other machine";
}

/** Runs a plain `up`, and then whatever each run advises, until the stack has settled. */
export async function settleByAdvice(
  stack: TestStack,
  declare: (options: DeclareOptions, more?: object) => unknown,
  followAdvice?: (text: string) => unknown,
  firstAdvice = "",
): Promise<void> {
  const texts = [firstAdvice];
  while (texts.length <= MOST_RUNS) {
    const advice = texts.at(-1) ?? "";
    const options = /resource options? (\{ import: .*? \})/.exec(advice)?.[1];
    declare(options ? parse(options) : {}, advice.includes("`allowReplace: true`") ? { allowReplace: true } : {});
    const { text, errors } = await stack.up({ refresh: advice.includes("`pulumi up --refresh`"), mayFail: true });
    texts.push(text);
    await followAdvice?.(text);
    if (errors.length === 0 && !options) return stack.assertSettled();
  }
  assert.fail(`The advice did not settle the stack:${texts.join("\n---\n")}`);
}

/**
 * Refuses each request of a replacement in turn: once, and from then on. The old data must stay whole until its
 * replacement is complete, and the printed advice must then lead to exactly one object. Returns the number of requests.
 */
export async function sweepReplacement<Sim extends Simulator>(replacement: Replacement<Sim>): Promise<number> {
  const { sim, resource, before, after, killed, refusal = { status: 403 } } = replacement;
  const next = after ? { ...after, allowReplace: true } : before;

  async function trial(fault?: { skip: number; times: number }): Promise<number> {
    sim.reset();
    await replacement.prepare?.();
    const stack = new TestStack(sim);
    await stack.declare(NAME, resource, before).up();
    const old = { id: stack.id(NAME), outputs: stack.outputs(NAME) };
    assert.ok(await replacement.isWhole(old), "isWhole does not know an untouched object.");

    const sent = sim.requests().length;
    if (fault) sim.inject({ ...fault, fault: refusal });
    const isKilled = () => !!killed && sim.requests().length - sent >= fault?.skip;
    const options = { replace: after ? [] : [NAME], mayFail: !!fault, isKilled };
    const { text } = await stack.declare(NAME, resource, next).up(options);
    const isElsewhere = killed === "other machine";
    if (isElsewhere) stack.unfinished.clear();
    const requests = sim.requests().slice(sent);
    sim.clearFaults();
    sim.settle();
    try {
      if (!fault) assert.ok(!(await replacement.isWhole(old)), "isWhole does not know a replaced object.");
      if (!(await replacement.isWhole(old))) {
        const isComplete =
          stack.id(NAME) !== old.id && [undefined, "delete"].includes((await stack.preview()).changes.it);
        assert.ok(isComplete, "The old data is gone, and its replacement is not complete.");
      }
      await replacement.followAdvice?.(text);
      const declare = (options, more) => stack.declare(NAME, resource, { ...next, ...more }, options);
      await settleByAdvice(stack, declare, replacement.followAdvice, isElsewhere ? "`pulumi up --refresh`" : "");
      sim.settle();
      assert.equal(await replacement.count(), 1, "The server does not have exactly one object.");
      await replacement.assertTidy?.(stack.id(NAME), old);
    } catch (error) {
      const { method, path } = requests[fault?.skip] ?? {};
      const when = fault ? `${method} ${path} (request ${fault.skip}), ${fault.times} times` : "nothing";
      throw new Error(
        `After ${killed ? "a kill before" : "a refusal of"} ${when}: ${error.message}\nThe replacement said:\n${text}`,
        { cause: error },
      );
    }
    return requests.length;
  }

  const count = await trial();
  for (let skip = 0; skip < count; skip++) {
    for (const times of [...(killed ? [] : [1]), Number.POSITIVE_INFINITY]) await trial({ skip, times });
  }
  return count;
}
