// Calling the provider's `read`, while credentials may be changing.
import { SteadyError } from "../../core/errors";
import type { ReadContext } from "../../core/lifecycle/api";
import { ownArgs } from "../../core/lifecycle/definition";
import { UNREPORTED } from "../../core/schema/field";
import { type Path, valueAt, withValueAt } from "../../core/values/path";
import { same } from "../../core/values/same";
import { own, type ValueMap } from "../../core/values/value";
import { distinct, filtered, received, type Types } from "./calls";
import { credentialsIn, isMask, loginsIn, rotated, rotationsIn } from "./credentials";
import { call } from "./failure";

type Context = ReadContext<Types>;

interface Answer {
  /** What `read` returned as outputs. */
  readonly props: ValueMap;
  /** The same, with what it returned as inputs. Nothing if all that is known is that the object exists. */
  readonly live: ValueMap | undefined;
}

const ROTATION_ADVICE =
  "If a credential among the arguments has changed, run `pulumi up` without `--refresh` first, so that state holds the new one.";

/** The arguments that the server should hold at this moment. */
const appliedIn = ({ args, previous, scratch }: Context): ValueMap =>
  ownArgs(scratch.written || !previous ? args : previous.applied);

/**
 * What to hand to `read`, the likeliest first. Before an update the stored credential may no longer work, or the new
 * one not yet. The guesses may name another object, so they are tried only if all else is refused.
 */
function propsToTry(context: Context): { sure: ValueMap[]; guesses: ValueMap[] } {
  const { args, memo, previous, client } = context;
  const applied = appliedIn(context);
  const { outs = applied } = memo;
  const logins = rotationsIn(loginsIn(applied), applied, args);
  const whole = rotated({ ...applied, ...outs }, logins);
  const sure = distinct([rotated(outs, logins), outs]);
  if (!sure.some((props) => same(props, whole))) sure.push(whole);
  const secrets = new Map([...client.rotations, ...rotationsIn(previous?.secrets ?? [], applied, args)]);
  const changed = filtered(ownArgs(args), (name, value) => !same(value, own(applied, name)));
  const guesses = distinct([rotated(outs, secrets), { ...whole, ...changed }]);
  return { sure, guesses: guesses.filter((guess) => !sure.some((props) => same(props, guess))) };
}

/** The answer without what tells nothing: a secret that is withheld, and the echo of what only this call was given. */
function credible(context: Context, given: ValueMap, answer: ValueMap): ValueMap {
  const { memo, previous } = context;
  const applied = appliedIn(context);
  const wasReported = ([name, ...inner]: Path): boolean =>
    inner.length === 0 && !!memo.reported?.includes(String(name));
  const secrets = [...credentialsIn(applied), ...(previous?.secrets ?? [])];
  const starred = Object.keys(applied).filter((name) =>
    /^[*•]{3,}$/.test(JSON.stringify(own(answer, name))?.slice(1, -1) ?? ""),
  );
  const withheld = [
    ...secrets.filter(
      (path) => isMask(valueAt(answer, path)) || (!wasReported(path) && (valueAt(answer, path) ?? "") === ""),
    ),
    ...starred.map((name) => [name]).filter((path) => !wasReported(path)),
  ];
  const tried = Object.keys(given).filter((name) => memo.outs && !same(given[name], own(memo.outs, name)));
  const echoed = [...tried.map((name) => [name]), ...secrets.filter(([name]) => tried.includes(String(name)))].filter(
    (path) => same(valueAt(answer, path), valueAt(given, path)),
  );
  const asApplied = (values: ValueMap, path: Path): ValueMap =>
    withValueAt(values, path, path.length > 1 ? valueAt(applied, path) : UNREPORTED);
  return [...withheld, ...echoed].reduce(asApplied, answer);
}

/** Nothing if the object is gone. */
export async function ask(context: Context): Promise<Answer | undefined> {
  const { client, id, memo, args, previous } = context;
  const read = client.provider.read?.bind(client.provider);
  // A deletion goes straight to the provider's `delete`, as it would under Pulumi.
  if (!read || context.brief) return { props: {}, live: undefined };
  const { sure, guesses } = propsToTry(context);
  const failures: Error[] = [];
  let isGone = false;
  for (const given of [...sure, ...guesses]) {
    if (isGone && !sure.includes(given)) break;
    const result = await call("read", read, id, given).catch((error: Error) => error);
    if (result instanceof Error) failures.push(result);
    else if (!result?.id) isGone ||= sure.includes(given);
    else {
      const { values, marked } = received(result.props);
      if (marked.length > 0) memo.marked = distinct([...(memo.marked ?? []), ...marked]);
      const inputs = filtered(received(result.inputs).values, (name) => Object.hasOwn(args, name));
      const live = (result.props ?? result.inputs) && credible(context, given, { ...values, ...inputs });
      return { props: credible(context, given, values), live };
    }
  }
  if (isGone) return undefined;
  const advice = context.shared && previous?.secrets.length ? `\n${ROTATION_ADVICE}` : "";
  throw new SteadyError(`${failures[0]?.message}${advice}`);
}
