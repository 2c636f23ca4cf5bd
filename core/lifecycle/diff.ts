import type { dynamic } from "@pulumi/pulumi";
import { SteadyError } from "../errors";
import { changesIn, compare, find, hasDrifted, isOutsideChange, type Node, writesIn } from "../schema/compare";
import { differencesOf, explain, publicPath } from "../schema/explain";
import { overlaps } from "../values/path";
import { same } from "../values/same";
import type { ValueMap } from "../values/value";
import type { Definition } from "./definition";
import { isInPlace, nodesOf, type Step, stepsOf, whyNotInPlace } from "./effects";
import type { Host, Message, Plan } from "./host";
import { inputsAgainst, pathsIn } from "./inputs";
import { type State, unpackState } from "./state";

/** The program against the stored outputs. */
export function compareWithState({ root }: Definition, state: State, want: ValueMap, plan?: Plan): Node {
  const { outputs: live, names } = state;
  const had = plan ? state.applied : want;
  return compare(root, {
    want,
    had,
    live,
    names,
    exclusive: pathsIn(want, "exclusive"),
    ignored: plan?.ignoreChanges,
    oursOnly: true,
  });
}

const topLevel = (steps: readonly Step[]): string[] => [...new Set(steps.map(({ path }) => String(path[0])))];

/**
 * With no `check` before it, `diff` is either the second half of a refresh, or asks whether a dependent must go before
 * what it depends on is replaced. Neither may fail, and neither carries the user's consent.
 */
function diffUnchecked(definition: Definition, state: State, args: ValueMap): dynamic.DiffResult {
  const steps = stepsOf(writesIn(compareWithState(definition, state, args)), state.outputs, args, state.memo);
  const orphaned = steps.filter(
    ({ node, effect }) => definition.disposable && node.verdict === "unknown" && effect === "replace",
  );
  return { changes: steps.length > 0 || state.unsettled !== undefined, replaces: topLevel(orphaned) };
}

function collides(definition: Definition, state: State, args: ValueMap, tree: Node): boolean {
  if (definition.collides?.(state.outputs, args)) return true;
  if (!definition.unique) return false;
  const { name, within = [] } = definition.unique;
  return (
    find(tree, ({ path: [top], verdict }) => verdict === "set" && [name, ...within].includes(String(top))).length === 0
  );
}

/** What has changed in the state's own record, which only an update can store. */
function bookkeeping(state: State, plan: Plan, server: string): string[] {
  const reasons = [
    state.incomplete && "The last operation did not finish; this update completes it.",
    state.unsettled,
    state.server !== server && `Recording that the server has moved to ${server}.`,
    !same(state.secrets as never, plan.secrets as never) && "Recording which values are secret.",
    state.deleteTimeout !== plan.timeouts?.delete && "Recording the time allowed for deletion.",
  ];
  return reasons.filter((reason) => typeof reason === "string");
}

export async function diff(
  host: Host,
  definition: Definition,
  olds: ValueMap,
  news: ValueMap,
): Promise<dynamic.DiffResult> {
  const state = unpackState(olds);
  const { args, key } = inputsAgainst(definition, state, news);
  const plan = host.plan(key);
  if (!plan) return diffUnchecked(definition, state, args);

  const connection = host.connection(definition.system);
  connection.assertServes(state.server);
  if (plan.importId !== undefined && plan.importId !== state.id && plan.importId !== state.importedAs) {
    throw new SteadyError(
      `\`import\` names ${plan.importId}, but this resource already tracks ${state.id}. Remove \`import\`, or let go of ` +
        "the tracked object first with `pulumi state delete`.",
    );
  }

  const asStored = compareWithState(definition, state, args, plan);
  const renamed = writesIn(asStored).length > 0 ? host.renames.applyTo(state.names) : undefined;
  const tree = renamed ? compareWithState(definition, { ...state, names: renamed }, args, plan) : asStored;
  if (state.incomplete && state.stillborn) {
    await host.log({
      urn: plan.urn,
      level: "info",
      text: "The server failed to build this object, so it is made anew.",
    });
    plan.deletesFirst = true;
    return { changes: true, replaces: Object.keys(args).slice(0, 1), deleteBeforeReplace: true };
  }
  const reasons = bookkeeping(state, plan, connection.server);
  if (renamed) reasons.push("Recording the new name of an object that this one refers to.");
  if (changesIn(tree).length === 0 && reasons.length === 0) return { changes: false };

  const { names } = state;
  const secrets = [...state.secrets, ...plan.secrets];
  const lines = (steps: readonly Step[]): string => explain(nodesOf(steps), names, secrets);
  const paths = (steps: readonly Step[]): string =>
    [...new Set(steps.map(({ path }) => publicPath(path, secrets)))].join(", ");
  const tell = async (level: Message["level"], steps: readonly Step[], text: () => string): Promise<void> => {
    if (steps.length > 0) await host.log({ urn: plan.urn, level, text: text() });
  };
  const isListed = ({ node }: Step): boolean =>
    differencesOf(node, names).some(({ path }) => plan.replaceOnChanges?.some((pattern) => overlaps(pattern, path)));
  const isKnown = ({ node }: Step): boolean => node.verdict !== "unknown";

  const steps = stepsOf(writesIn(tree), state.outputs, args, state.memo);
  const asked = steps.filter(({ node }) => !isOutsideChange(node, names));
  const replacing = asked.filter((step) => step.effect === "replace" || isListed(step));
  const unconsented = plan.allowReplace || definition.disposable ? [] : replacing.filter((step) => !isListed(step));
  if (unconsented.some(isKnown)) {
    const known = unconsented.filter(isKnown);
    throw new SteadyError(
      `Changing ${paths(known)} replaces this object and destroys its data:\n${lines(known)}\n` +
        `To consent, set \`allowReplace: true\` or list the field in \`replaceOnChanges\`.`,
    );
  }
  if (replacing.length > unconsented.length) {
    plan.deletesFirst = collides(definition, state, args, tree);
    return { changes: true, replaces: topLevel(replacing), deleteBeforeReplace: plan.deletesFirst };
  }
  const refused = asked.filter((step) => typeof step.effect === "object" && isKnown(step));
  if (refused.length > 0)
    throw new SteadyError(`This change cannot be made:\n${lines(refused)}\n${whyNotInPlace(refused)}`);

  host.renames.record(definition, state, args);
  const drifted = steps.filter(({ node }) => hasDrifted(node, names));
  const stuck = steps.filter((step) => !isInPlace(step) && isKnown(step));
  const restarting = steps.filter(({ effect }) => effect === "restart");
  await tell("info", drifted, () => `The server differs from the program:\n${lines(drifted)}`);
  await tell(
    "warning",
    stuck,
    () => `${paths(stuck)} cannot be repaired in place, so this update will fail. ${whyNotInPlace(stuck)}`,
  );
  await tell(
    "warning",
    unconsented,
    () =>
      `${paths(unconsented)} is not known yet. If it changes, the update stops and asks for consent to a replacement.`,
  );
  await tell("warning", restarting, () => `This update restarts the machine, to change ${paths(restarting)}.`);
  if (reasons.length > 0 && (steps.length === 0 || state.unsettled))
    await host.log({ urn: plan.urn, level: "info", text: reasons.join(" ") });
  return { changes: true };
}
