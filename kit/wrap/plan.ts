// The provider's `check` and `diff`.
import { SteadyError } from "../../core/errors";
import type { AssessContext, Assessed, Context } from "../../core/lifecycle/api";
import { commonFields, ownArgs } from "../../core/lifecycle/definition";
import { parsePath, valueAt, withValueAt } from "../../core/values/path";
import { same } from "../../core/values/same";
import { own, type ValueMap } from "../../core/values/value";
import { filtered, received, type Types } from "./calls";
import { loginsIn, rotationsIn } from "./credentials";
import { call } from "./failure";
import type { Declarations } from "./read";

export async function revise(
  { outputs }: Declarations,
  { client, args }: Context<Types>,
  stored: ValueMap,
): Promise<ValueMap> {
  const { provider } = client;
  const news = ownArgs(args);
  // A provider may change `news` in place, and return nothing of it.
  const check = async (olds: ValueMap, given: ValueMap): Promise<{ inputs: unknown; failures: string[] }> => {
    const { inputs, failures } = (await provider.check?.(olds, given)) ?? {};
    const lines = (failures ?? []).map(({ property, reason }) => (property ? `${property}: ${reason}` : reason));
    return { inputs: inputs ?? given, failures: lines };
  };
  const { inputs, failures } = await call("check", check, ownArgs(stored), news);
  const revised = received(inputs).values;
  const both = Object.keys(revised).filter((name) => Object.hasOwn(outputs, name));
  failures.push(...both.map((name) => `${name}: is an argument, so name it in \`fields\` and not in \`outputs\``));
  if (failures.length > 0) throw new SteadyError(failures.join("\n"));
  return { ...revised, ...filtered(args, (name) => Object.hasOwn(commonFields, name)) };
}

interface Change extends Pick<Context<Types>, "client" | "args" | "memo"> {
  readonly id: string;
  readonly applied: ValueMap;
  /** The arguments that really change. */
  readonly changed: readonly string[];
}

interface Verdict {
  /** The arguments that it names in `replaces`, and any other names there. */
  readonly names: readonly string[];
  readonly deleteBeforeReplace: boolean;
  /** It says that nothing has changed. */
  readonly isIndifferent: boolean;
}

async function askDiff(
  { client: { provider }, id, applied }: Change,
  olds: ValueMap,
  news: ValueMap,
): Promise<Verdict> {
  const diff = async (from: ValueMap, to: ValueMap) => provider.diff?.(id, from, to);
  const { changes, replaces, deleteBeforeReplace } = (await call("diff", diff, olds, news)) ?? {};
  const argumentOf = (text: string): string[] => {
    const path = Object.hasOwn(news, text) ? [text] : parsePath(text);
    const name = String(path[0]);
    const before = same(own(applied, name), own(news, name)) ? olds : applied;
    return path.length > 1 && same(valueAt(before, path), valueAt(news, path)) ? [] : [name];
  };
  // The engine ignores `replaces` beside `changes: false`.
  const names = changes === false ? [] : (replaces ?? []).flatMap(argumentOf);
  return { names, deleteBeforeReplace: deleteBeforeReplace === true, isIndifferent: changes === false };
}

/** What the provider's `diff` says, as far as that follows from the real changes. */
async function verdictOn(change: Change): Promise<Verdict> {
  const { memo, args, applied, changed } = change;
  const [olds, news] = [memo.outs ?? ownArgs(applied), ownArgs(args)];
  const first = await askDiff(change, olds, news);
  if (first.names.every((name) => changed.includes(name))) return first;

  // A `diff` that stops at the first difference must not stop at a spelling.
  const second = await askDiff(change, { ...olds, ...filtered(news, (name) => !changed.includes(name)) }, news);
  const verdict = second.names.length > 0 ? second : first;
  const names = changed.filter((name) => [...first.names, ...second.names].includes(name));
  // A name that is no argument, such as "*", stands for the whole change, unless it comes without one too.
  const vague = second.names.filter((name) => !(name in news || name in applied));
  if (names.length > 0 || vague.length === 0) return { ...verdict, names };
  const always = await askDiff(change, { ...olds, ...news }, news);
  return { ...verdict, names: vague.some((name) => !always.names.includes(name)) ? changed : [] };
}

/** Whether nothing but credentials differs in this argument. */
function isRotation({ applied, args }: Change, name: string): boolean {
  const places = [...loginsIn(applied), ...loginsIn(args)];
  const rest = (values: ValueMap): ValueMap => places.reduce((all, path) => withValueAt(all, path, undefined), values);
  const differs = places.some((path) => path[0] === name && !same(valueAt(applied, path), valueAt(args, path)));
  return differs && same(own(rest(applied), name), own(rest(args), name));
}

/** Without `update`, only a new object can have another value, unless it is a login or `diff` makes nothing of it. */
export async function replacementFor(change: Change): Promise<Assessed> {
  if (change.changed.length === 0) return { replaces: [] };
  const { names, deleteBeforeReplace, isIndifferent } = await verdictOn(change);
  const mayStay = change.client.provider.update !== undefined || isIndifferent;
  const replaces = change.changed.filter((name) => names.includes(name) || !(mayStay || isRotation(change, name)));
  return { replaces, deleteBeforeReplace };
}

export async function assess(context: AssessContext<Types>): Promise<Assessed> {
  const { client, memo, args, previous } = context;
  client.keepToServers(memo);
  for (const [from, to] of rotationsIn(loginsIn(previous.applied), previous.applied, args))
    client.rotations.set(from, to);
  return replacementFor({ ...context, applied: previous.applied });
}
