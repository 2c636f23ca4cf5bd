// Telling what the provider's `read` reports of the arguments from all else that it returns.
import { SteadyError } from "../../core/errors";
import type { ReadContext, Snapshot } from "../../core/lifecycle/api";
import type { Computeds } from "../../core/lifecycle/definition";
import { ownArgs } from "../../core/lifecycle/definition";
import { textsIn } from "../../core/lifecycle/secret-texts";
import { type Fields, UNREPORTED } from "../../core/schema/field";
import { child, type Path, valueAt, withValueAt } from "../../core/values/path";
import { isMap, own, type Value, type ValueMap } from "../../core/values/value";
import { ask } from "./ask";
import { distinct, filtered, isSame, type Types } from "./calls";
import { credentialsIn, isMask } from "./credentials";

type Context = ReadContext<Types>;

export interface Declarations {
  readonly fields: Fields;
  readonly outputs: Computeds;
}

const isEmpty = (value: Value | undefined): boolean =>
  !value || (typeof value === "object" && Object.keys(value).length === 0);

/** The places inside `live` that `declared` leaves out. */
function undeclaredIn(live: Value | undefined, declared: Value | undefined, path: Path): Path[] {
  if (Array.isArray(live) && Array.isArray(declared))
    return declared.flatMap((item, index) => undeclaredIn(live[index], item, [...path, index]));
  if (!isMap(live) || !isMap(declared)) return [];
  return Object.entries(live).flatMap(([key, inner]) =>
    Object.hasOwn(declared, key) ? undeclaredIn(inner, declared[key], [...path, key]) : [[...path, key]],
  );
}

/** What the server adds to a value as it is written is the server's own. What turns up there later is drift. */
function withoutFilled({ args, memo, scratch }: Context, { fields }: Declarations, live: ValueMap): ValueMap {
  const undeclared = undeclaredIn(
    live,
    filtered(args, (name) => !Object.hasOwn(fields, name)),
    [],
  ).filter((path) => path.length > 1);
  const isLearning = scratch.written !== undefined || memo.inherited === true || memo.outs === undefined;
  const wasThere = (path: Path): boolean =>
    [scratch.before, scratch.applied].some((all) => valueAt(all, path) !== undefined);
  const known = new Set(memo.filled?.map((path) => JSON.stringify(path)));
  const filled = undeclared.filter((path) => known.has(JSON.stringify(path)) || (isLearning && !wasThere(path)));
  if (filled.length > 0) memo.filled = distinct([...(memo.filled ?? []), ...filled]);
  return filled.reduce((values, path) => withValueAt(values, path, undefined), live);
}

/** For each argument, what the server holds. One that `read` has reported before and now leaves out has been removed. */
function reportedArgs({ args, memo, previous }: Context, live: ValueMap | undefined): ValueMap {
  const declared = ownArgs(args);
  const seen = new Set(memo.reported);
  const entries = Object.entries(declared).flatMap(([name, value]) => {
    const found = child(live, name);
    if (found !== undefined && found !== UNREPORTED) seen.add(name);
    if (found !== undefined) return [[name, found]];
    return live && seen.has(name) ? (isEmpty(value) ? [[name, value]] : []) : [[name, UNREPORTED]];
  });
  if (seen.size > 0) memo.reported = [...seen];
  // What becomes of a plain value that the program drops is the provider's business.
  const dropped = Object.keys(ownArgs(previous?.applied ?? {})).filter((name) => !Object.hasOwn(declared, name));
  return Object.fromEntries([...entries, ...dropped.map((name) => [name, UNREPORTED])]);
}

/**
 * Brings the stored outputs up to date. A refresh takes all that `read` returned, as Pulumi would, and keeps the rest.
 * Any other read takes only what an `update` must know of. A new spelling is never taken, or dependents would change.
 */
function remember(context: Context, { fields, outputs }: Declarations, live: ValueMap, values: ValueMap): void {
  const { args, memo, previous, scratch, shared } = context;
  const stored = memo.outs ?? ownArgs(args);
  const isArgument = (name: string): boolean => Object.hasOwn(args, name);
  // Many servers show a key only once, in the answer to its creation.
  const secrets = [...credentialsIn(stored), ...(memo.marked ?? [])];
  const isHidden = (name: string, value: Value): boolean =>
    (!value || isMask(value)) && secrets.some(([first]) => first === name);
  const taken = filtered(live, (name, value) => {
    if (value === UNREPORTED) return false;
    if (!isArgument(name) && isHidden(name, value)) return false;
    if (!isArgument(name)) return shared || !memo.outs || Object.hasOwn(outputs, name);
    if (!Object.hasOwn(stored, name)) return shared;
    const isAsDeclared = isSame(fields, name, own(values, name), args[name]);
    const wasAsDeclared =
      isSame(fields, name, previous?.applied[name], args[name]) &&
      isSame(fields, name, previous?.outputs[name], args[name]);
    return (
      !(isAsDeclared && (wasAsDeclared || scratch.written || !previous)) && !isSame(fields, name, value, stored[name])
    );
  });
  // A setting that is never written reaches the next call all the same.
  const local = filtered(
    ownArgs(args),
    (name) => own(fields, name)?.options.role === "local" && Object.hasOwn(stored, name),
  );
  const extra = Object.keys(taken).filter((name) => !Object.hasOwn(stored, name) && !Object.hasOwn(outputs, name));
  if (extra.length > 0) memo.extra = distinct([...(memo.extra ?? []), ...extra]);
  const isRemoved = (name: string): boolean => isArgument(name) && !Object.hasOwn(values, name);
  memo.outs = { ...filtered(stored, (name) => !isRemoved(name)), ...taken, ...local };
}

/** The places among the other outputs that hold a credential, or that were marked secret. */
function secretsAmong({ args, memo, client }: Context, values: ValueMap): Path[] {
  const outputs = filtered(values, (name) => !Object.hasOwn(args, name));
  const fromConfig = filtered(outputs, (_, value) =>
    textsIn(value).some((text) => [...client.credentials].some((credential) => text.includes(credential))),
  );
  const marked = (memo.marked ?? []).filter((path) => valueAt(values, path) !== undefined);
  return distinct([...marked, ...credentialsIn(outputs), ...Object.keys(fromConfig).map((name) => [name])]);
}

export async function read(declarations: Declarations, context: Context): Promise<Snapshot<Types> | undefined> {
  const { client, args, memo, scratch, previous, needs } = context;
  const { fields } = declarations;
  client.keepToServers(memo);
  if (!memo.outs && !client.provider.read && !scratch.written)
    throw new SteadyError("The provider has no `read`, so it can neither import an object nor `get` one.");
  const answer = await ask(context);
  if (!answer) return undefined;
  const { live, props } = answer;
  const reported = reportedArgs(context, live && withoutFilled(context, declarations, live));
  remember(context, declarations, props, reported);
  memo.inherited = undefined;

  const isOutput = (name: string): boolean =>
    !Object.hasOwn({ ...(live && fields), ...args }, name) && !memo.extra?.includes(name);
  // A field that says how it is dropped, such as a map, is judged by what the server holds.
  const isJudged = (name: string): boolean => {
    const shape = own(fields, name)?.shape;
    const isDropped = previous?.applied[name] !== undefined;
    return shape ? shape.kind !== "leaf" || shape.cleared !== undefined || !isDropped : !isDropped && needs(name);
  };
  const others = filtered(
    live ?? {},
    (name, value) => value !== UNREPORTED && !Object.hasOwn(args, name) && isJudged(name),
  );
  const values = { ...filtered(memo.outs ?? {}, isOutput), ...reported, ...others };
  if (!scratch.written)
    Object.assign(scratch, { applied: previous?.applied, secrets: previous?.secrets, before: reported });
  const unsettled = memo.unfinished ? "The provider said that its last write did not finish." : undefined;
  return { values, secrets: secretsAmong(context, values), unsettled };
}
