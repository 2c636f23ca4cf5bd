// The provider's `check` and `diff`.
import { SteadyError } from "../../core/errors";
import type { AssessContext, Assessed, Context } from "../../core/lifecycle/api";
import { commonFields } from "../../core/lifecycle/definition";
import { valueAt, withValueAt } from "../../core/values/path";
import { same } from "../../core/values/same";
import { own, type ValueMap } from "../../core/values/value";
import { filtered, ownArgs, received, type Types } from "./calls";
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

/** The provider's `diff`, of which only what follows from the real changes counts. */
async function askDiff({ client: { provider }, id, memo, args, applied, changed }: Change): Promise<Assessed> {
  if (!provider.diff) return { replaces: [] };
  const diff = provider.diff.bind(provider);
  const [olds, news] = [memo.outs ?? ownArgs(applied), ownArgs(args)];
  const ask = async (from: ValueMap, to: ValueMap): Promise<{ names: string[]; deletesFirst: boolean }> => {
    const { changes, replaces, deleteBeforeReplace } = (await call("diff", diff, id, from, to)) ?? {};
    // The engine ignores `replaces` beside `changes: false`.
    const names =
      changes === false ? [] : (replaces ?? []).map((path) => (path in news ? path : path.replace(/[.[].*/s, "")));
    return { names, deletesFirst: deleteBeforeReplace === true };
  };
  const first = await ask(olds, news);
  if (first.names.every((name) => changed.includes(name)))
    return { replaces: first.names, deleteBeforeReplace: first.deletesFirst };

  // A `diff` that stops at the first difference must not stop at a spelling.
  const aligned = { ...olds, ...filtered(news, (name) => !changed.includes(name)) };
  const second = await ask(aligned, news);
  const names = [...first.names, ...second.names];
  const replaces = changed.filter((name) => names.includes(name));
  const deleteBeforeReplace = (second.names.length > 0 ? second : first).deletesFirst;
  // A name that is no argument, such as "*", stands for the whole change, unless it comes without one too.
  const vague = second.names.filter((name) => !(name in news || name in applied));
  if (replaces.length > 0 || vague.length === 0) return { replaces, deleteBeforeReplace };
  const always = await ask({ ...olds, ...news }, news);
  return { replaces: vague.some((name) => !always.names.includes(name)) ? changed : [], deleteBeforeReplace };
}

/** Whether nothing but credentials differs in this argument. */
function isRotation({ applied, args }: Change, name: string): boolean {
  const places = [...loginsIn(applied), ...loginsIn(args)];
  const rest = (values: ValueMap): ValueMap => places.reduce((all, path) => withValueAt(all, path, undefined), values);
  const differs = places.some((path) => path[0] === name && !same(valueAt(applied, path), valueAt(args, path)));
  return differs && same(own(rest(applied), name), own(rest(args), name));
}

/** Without `update`, only a new object can have another value. A new credential needs no new object. */
export async function replacementFor(change: Change): Promise<Assessed> {
  if (change.changed.length === 0) return { replaces: [] };
  const assessed = await askDiff(change);
  if (change.client.provider.update) return assessed;
  const replaces = change.changed.filter((name) => assessed.replaces.includes(name) || !isRotation(change, name));
  return { ...assessed, replaces };
}

export async function assess(context: AssessContext<Types>): Promise<Assessed> {
  const { client, memo, args, previous } = context;
  client.keepToServers(memo);
  for (const [from, to] of rotationsIn(loginsIn(previous.applied), previous.applied, args))
    client.rotations.set(from, to);
  return replacementFor({ ...context, applied: previous.applied });
}
