import type { dynamic } from "@pulumi/pulumi";
import { SteadyError } from "../errors";
import { changesIn, compare, hasDrifted, isOutsideChange, type Node, writesIn } from "../schema/compare";
import { differencesOf } from "../schema/explain";
import type { Names } from "../schema/field";
import { child, covers, overlaps, type Path } from "../values/path";
import { same } from "../values/same";
import { hasUnknown } from "../values/unknown";
import type { ValueMap } from "../values/value";
import { announceName, announceTracked } from "./announce";
import type { Assessed } from "./api";
import type { Definition } from "./definition";
import { assess } from "./delegation";
import { consentToDestroy, destroysData, isInPlace, nodesOf, type Step, stepsOf, whyNotInPlace } from "./effects";
import { type Inputs, pathsIn, respelled } from "./inputs";
import { Explained, Operation, type Reading } from "./operation";
import { othersData } from "./others";
import {
  announceWantedParts,
  describeParts,
  hasUndeclaredParts,
  hasUnrecordedRetention,
  refuseImportedParts,
} from "./parts";
import { isFollowing, isNameInDoubt, namesAfterRun } from "./references";
import { onlyDeletionFrees } from "./replacement";
import { carrySecrets } from "./secrets";
import type { Message, Plan, Session } from "./session";
import type { State } from "./state";

const topLevel = (steps: readonly Step[]): string[] => [...new Set(steps.map(({ path }) => String(path[0])))];

function compareOurs(
  { root }: Definition,
  live: ValueMap,
  names: Names,
  desired: ValueMap,
  state?: State,
  plan?: Plan,
): Node {
  const [lastApplied, exclusive] = [state?.applied ?? desired, pathsIn(desired, "exclusive")];
  const [formerNames, ignored] = [state?.names, plan?.ignoreChanges];
  return compare(root, { desired, lastApplied, live, names, formerNames, exclusive, ignored, oursOnly: true });
}

/** A reading, with the memo as that read left it. */
type Reread = Reading & Pick<State, "memo">;

/** The object as it is now. A preview's unknown values stay away from the definition's calls. */
async function readAgain(
  session: Session,
  definition: Definition,
  state: State,
  args: ValueMap,
  plan?: Plan,
): Promise<Reread | undefined> {
  const known = Object.entries(args).filter(([, value]) => !hasUnknown(value));
  const scope = { ...plan, args: { ...state.applied, ...Object.fromEntries(known) } };
  const operation = Operation.on(session, definition, state, scope);
  const extent = definition.disposable ? "everything" : undefined;
  // An interrupted write may still be under way on the server, and a name that has just been taken is in no shared list.
  const shared = !operation.claims.isUnfinished(state.id) && !isNameInDoubt(operation, args, state);
  const reading = await operation.guard(() => operation.read(state.id, { shared, extent }));
  return reading && { ...reading, memo: operation.memo };
}

/**
 * With no `check` before it, `diff` is either the second half of a refresh, or asks whether a dependent must go before
 * what it depends on is replaced. Neither may fail, and neither carries the user's consent.
 */
async function diffUnchecked(
  session: Session,
  definition: Definition,
  state: State,
  args: ValueMap,
): Promise<dynamic.DiffResult> {
  const steps = stepsOf(
    writesIn(compareOurs(definition, state.outputs, state.names, args)),
    state.outputs,
    args,
    state.memo,
  );
  const changes = steps.length > 0 || state.unsettled !== undefined;
  const orphaned = steps.filter(({ node, effect }) => node.verdict === "unknown" && effect === "replace");
  if (!definition.disposable || orphaned.length === 0) return { changes };
  const operation = Operation.on(session, definition, state);
  if (operation.claims.read(state.id).first !== undefined) return { changes };
  const reading = await readAgain(session, definition, state, args);
  const stack = await session.stack({});
  if (reading && othersData(operation, state, reading, { stack }).length > 0) return { changes };
  operation.claims.deletedFirst(state.id).set("", true);
  return { changes, replaces: topLevel(orphaned) };
}

/** What has changed in the state's own record, which only an update can store. */
function bookkeeping(state: State, plan: Plan, server: string): string[] {
  const checked = (paths: readonly Path[]): string =>
    JSON.stringify(paths.filter((path) => !plan.unchecked.some((pattern) => covers(pattern, path))));
  const reasons = [
    state.incomplete && "The last operation did not finish; this update completes it.",
    state.server !== server && `Recording that the server has moved to ${server}.`,
    checked(state.secrets) !== checked(plan.secrets) && "Recording which values are secret.",
    state.deleteTimeout !== plan.timeouts?.delete && "Recording the time allowed for deletion.",
    state.retention !== undefined && state.retention !== plan.retention && "Recording `retainOnDelete`.",
  ];
  return reasons.filter((reason) => typeof reason === "string");
}

/** The program against the object: as stored, or as just read. */
class Assessment {
  readonly names: Names;
  readonly tree: Node;
  readonly steps: readonly Step[];
  /** The steps that the program asks for, as opposed to repairs of what someone else did. */
  readonly asked: readonly Step[];
  readonly replacing: readonly Step[];
  /** It is the run's own renames and replacements that make names differ from the stored ones. */
  readonly follows: boolean;

  constructor(
    private readonly operation: Operation,
    state: State,
    private readonly plan: Plan,
    readonly reading?: Reread,
    readonly assessed: Assessed = { replaces: [] },
  ) {
    const { definition, claims, scope } = operation;
    const live = reading?.live ?? state.outputs;
    const before = reading?.names ?? state.names;
    this.names = namesAfterRun(claims, definition.root, [scope.args, state.applied], before);
    this.follows = !same(this.names as ValueMap, before as ValueMap);
    this.tree = compareOurs(definition, live, this.names, scope.args, state, plan);
    this.steps = stepsOf(writesIn(this.tree), live, scope.args, (reading ?? state).memo).map((step) =>
      assessed.replaces.includes(String(step.path[0])) ? { ...step, effect: "replace" } : step,
    );
    this.asked = this.steps.filter(({ node }) => !isOutsideChange(node, before) || isFollowing(claims, node, before));
    this.replacing = this.asked.filter((step) => step.effect === "replace" || this.isListed(step));
  }

  isListed({ node }: Step): boolean {
    const listed = this.plan.replaceOnChanges ?? [];
    return (
      listed.length > 0 && differencesOf(node, this.names).some(({ path }) => listed.some((one) => overlaps(one, path)))
    );
  }

  /** Whether the step is certain, though a preview may not know its value. */
  isKnown({ node }: Step): boolean {
    return node.verdict !== "unknown" || isFollowing(this.operation.claims, node, this.reading?.names ?? this.names);
  }

  lines(steps: readonly Step[]): string {
    return this.operation.explain(nodesOf(steps), this.names);
  }
}

/** The assessment, with what the definition's delegation says of its steps. */
async function assessment(operation: Operation, state: State, plan: Plan, reading?: Reread): Promise<Assessment> {
  const declared = new Assessment(operation, state, plan, reading);
  if (!operation.definition.delegation) return declared;
  return new Assessment(operation, state, plan, reading, await assess(operation, state, declared.steps));
}

/** What a replacement would destroy, in words. Nothing if the object holds no data. */
async function atStake(
  operation: Operation,
  state: State,
  plan: Plan,
  reading: Reading | undefined,
): Promise<string | undefined> {
  if (!operation.definition.disposable) return "its data";
  const scope = { stack: await operation.session.stack(plan), ignored: plan.ignoreChanges };
  const places = reading ? othersData(operation, state, reading, scope) : [];
  return places.length === 0 ? undefined : `what others have written to it (${operation.list(places)})`;
}

const CONSENT = "To consent, set `allowReplace: true`";

/** The replacement, if one is due. Throws if it lacks consent. */
async function planReplacement(
  operation: Operation,
  state: State,
  plan: Plan,
  found: Assessment,
): Promise<dynamic.DiffResult | undefined> {
  const { replacing, reading } = found;
  const anyField = Object.keys(operation.scope.args).slice(0, 1);
  const replace = (replaces: string[], deletesFirst: boolean): dynamic.DiffResult => {
    Object.assign(plan, { predecessor: state, predecessorAsRead: reading, deletesFirst });
    return { changes: true, replaces, deleteBeforeReplace: deletesFirst };
  };
  if (state.incomplete && reading?.failedToBuild && !importsAnother(state, plan)) {
    await operation.log("info", "The server failed to build this object, so it is made anew.");
    return replace(anyField, true);
  }
  // What is gone needs no consent.
  if (importsAnother(state, plan) && !reading) return replace(anyField, false);
  // The replacement ends by deleting what was kept of the object.
  if (state.isUndecided && state.unsettled && !reading && replacing.length === 0) {
    if (plan.allowReplace) return replace(anyField, false);
    throw new Explained(`${state.unsettled} A new object takes its place, which destroys that data. ${CONSENT}.`);
  }
  if (replacing.length === 0 && !importsAnother(state, plan)) return undefined;

  const loss = await atStake(operation, state, plan, reading);
  const unconsented = plan.allowReplace || loss === undefined ? [] : replacing.filter((step) => !found.isListed(step));
  const known = unconsented.filter((step) => found.isKnown(step));
  if (known.length > 0) {
    // Only the run that moves a name asks for this replacement. To a later one it is drift.
    const hasMoved = !plan.preview && known.every(({ node }) => isOutsideChange(node, reading?.names ?? state.names));
    const advice = hasMoved
      ? "This run has already given that name to another object. To consent, run `pulumi up --replace URN`."
      : `${CONSENT} or list the field in \`replaceOnChanges\`.`;
    throw new Explained(
      `Changing ${operation.list(known)} replaces this object and destroys ${loss}:\n${found.lines(known)}\n${advice}`,
    );
  }
  if (importsAnother(state, plan)) {
    if (plan.allowReplace || replacing.some((step) => found.isListed(step))) return replace(anyField, false);
    throw new SteadyError(
      `\`import\` names ${plan.importId}, but this resource already tracks ${state.id}, which the import would replace ` +
        `and delete. ${CONSENT}. Otherwise remove \`import\`.`,
    );
  }
  if (replacing.length > unconsented.length) {
    const deletesFirst =
      found.assessed.deleteBeforeReplace === true ||
      (loss === undefined && reading !== undefined && (await onlyDeletionFrees(operation, state, reading)));
    return replace(topLevel(replacing), deletesFirst);
  }
  await operation.log(
    "warning",
    `${operation.list(unconsented)} is not known yet. If it changes, the update stops and asks for consent to a replacement.`,
  );
  return undefined;
}

const importsAnother = ({ id, importedAs }: State, { importId }: Plan): boolean =>
  importId !== undefined && importId !== id && importId !== importedAs;

/** Says of each dropped member that the server keeps it, since the row shows it like a removal. */
async function describeReleases(operation: Operation, state: State, { tree }: Assessment): Promise<void> {
  for (const node of changesIn(tree)) {
    const { container, desired, lastApplied, live, path } = node;
    if (container?.kind !== "members" || !container.releases || desired !== undefined || live === undefined) continue;
    if (node.verdict === "remove") continue;
    const isSecret = [...state.secrets, ...(state.unchecked ?? [])].some((secret) => overlaps(secret, path));
    const identity = container.by?.map((name) => `${name}: ${child(lastApplied, name)}`).join(", ") ?? lastApplied;
    const member = operation.list([node]) + (isSecret ? "" : operation.mask(` (${identity})`));
    await operation.log("info", `${member} stays on the server. Dropping it from the program only stops managing it.`);
  }
}

/** Says on the resource's row what an update in place is about. Throws if the program asks for what cannot be done. */
async function describeUpdate(operation: Operation, found: Assessment): Promise<void> {
  const { steps, names } = found;
  const refused = found.asked.filter((step) => typeof step.effect === "object" && found.isKnown(step));
  if (refused.length > 0)
    throw new Explained(`This change cannot be made:\n${found.lines(refused)}\n${whyNotInPlace(refused)}`);
  const { allowReplace, args } = operation.scope;
  const dropped = found.asked.filter(destroysData);
  // A member whose identity is not known yet may turn out to be the same one.
  if (!allowReplace && dropped.some(({ path: [field = ""] }) => !hasUnknown(args[field])))
    throw new Explained(consentToDestroy(found.lines(dropped)));
  const tell = async (
    level: Message["level"],
    about: readonly Step[],
    text: (about: readonly Step[]) => string,
  ): Promise<void> => {
    if (about.length > 0) await operation.log(level, text(about));
  };
  await tell(
    "info",
    steps.filter(({ node }) => hasDrifted(node, names)),
    (drifted) => `The server differs from the program:\n${found.lines(drifted)}`,
  );
  await tell(
    "warning",
    steps.filter((step) => !isInPlace(step) && found.isKnown(step)),
    (stuck) =>
      `${operation.list(stuck)} cannot be repaired in place, so this update will fail. ${whyNotInPlace(stuck)}`,
  );
  await tell("warning", steps.filter(destroysData), (doomed) =>
    allowReplace
      ? `This update deletes these, and destroys their data:\n${found.lines(doomed)}`
      : consentToDestroy(found.lines(doomed)),
  );
  await tell(
    "warning",
    steps.filter(({ effect }) => effect === "restart"),
    (restarting) => `This update restarts the machine, to change ${operation.list(restarting)}.`,
  );
}

export async function diff(
  session: Session,
  definition: Definition,
  state: State,
  inputs: Inputs,
): Promise<dynamic.DiffResult> {
  const args = respelled(definition, state, inputs.args);
  const plan = session.plan(inputs.key);
  if (!plan) return diffUnchecked(session, definition, state, args);
  carrySecrets(definition, state, args, plan);
  const operation = new Operation(session, definition, { ...plan, args, old: state });
  const { claims } = operation;
  const warning = session.warnings.get(state.key + state.id);
  if (warning) await operation.log("warning", warning);

  // Nothing is destroyed on the word of old state, and a killed run has left none.
  const stored = await assessment(operation, state, plan);
  const wasInterrupted = claims.isUnfinished(state.id);
  const needsRead =
    wasInterrupted ||
    state.isUndecided ||
    importsAnother(state, plan) ||
    stored.follows ||
    isNameInDoubt(operation, args, state) ||
    (state.incomplete && state.failedToBuild) ||
    stored.replacing.some((step) => definition.disposable || stored.isKnown(step));
  const reading = needsRead ? await readAgain(session, definition, state, args, plan) : undefined;
  const found = reading ? await assessment(operation, state, plan, reading) : stored;
  await operation.prepareToExplain(nodesOf(found.steps));

  const replacement = await planReplacement(operation, state, plan, found);
  if (replacement) return replacement;
  refuseImportedParts(operation, plan, state);
  await describeParts(operation, found.steps);
  await describeUpdate(operation, found);
  await describeReleases(operation, state, found);
  plan.shown = writesIn(found.tree);
  announceTracked(operation, plan, state);
  const isRenamed = found.steps.some(({ path }) => path[0] === definition.unique?.name);
  if (isRenamed) announceName(operation, plan, state);
  else if (state.replaces) announceName(operation, plan, { replaces: state.replaces }, "earlier");

  const unsettled = reading ? reading.unsettled && operation.mask(reading.unsettled) : state.unsettled;
  const reasons = [...bookkeeping(state, plan, operation.connection.server), ...(unsettled ? [unsettled] : [])];
  if (found.follows || (found.steps.length === 0 && stored.steps.length > 0))
    reasons.push("Recording the present name of an object that this one refers to, or another change already made.");
  if (await hasUndeclaredParts(operation, state)) reasons.push("Deleting what the program no longer declares.");
  if (await hasUnrecordedRetention(operation, plan, state)) reasons.push("Recording `retainOnDelete`.");
  if (wasInterrupted && !reading) reasons.push("An earlier run was interrupted, and the object is gone.");
  if (changesIn(found.tree).length === 0 && reasons.length === 0) {
    if (wasInterrupted && !plan.preview) claims.setUnfinished(state.id, false);
    return { changes: false };
  }
  if (reasons.length > 0 && (found.steps.length === 0 || unsettled)) await operation.log("info", reasons.join(" "));
  announceWantedParts(operation, plan, true);
  return { changes: true };
}
