import type { dynamic } from "@pulumi/pulumi";
import { encodeInputRecord, type InputRecord, markAndPack, withoutInternals } from "../../dynamic-host/codec";
import { asSent, packable, unpackAll } from "../../dynamic-host/packing";
import type { Request } from "../../dynamic-host/request";
import { SteadyError } from "../../errors";
import { compare } from "../../schema/compare";
import { documentNames } from "../../schema/documents";
import { publicPath } from "../../schema/explain";
import { brokenRules, type Problem, parseArgs } from "../../schema/parse";
import { respelledView } from "../../schema/views";
import { durationMs } from "../../values/duration";
import { covers, type Path, valueAt, withValueAt } from "../../values/path";
import { same } from "../../values/same";
import { hasUnknown } from "../../values/unknown";
import { isMap, type ValueMap } from "../../values/value";
import type { Definition } from "../definition";
import { handWrittenIn, revised } from "../delegation";
import { announceHeld, announceName, announceReads, announceSecretName, announceWanted } from "../identity/announce";
import { guardImport } from "../identity/import";
import { refuseToRepeat, reportInterrupted } from "../identity/interrupted";
import { namesLeftAlone } from "../identity/references";
import { type Inputs, unpackInputs } from "../inputs";
import { Operation } from "../operation";
import { describeNewParts } from "../parts/parts";
import { guardReplacement, replacedBy } from "../replacement/guard";
import { carrySecrets, declaredSecrets, echoesIn, outermost, secretPlaces, uncheckedPlaces } from "../secrets";
import type { Plan, Session } from "../session";
import { checkNew } from "./check-new";
import { hiddenFromEngine, withCopiedSecrets, withIgnored } from "./packed-ignores";

/** The program's own arguments. `ignoreChanges` may have copied stable outputs into them from the stored inputs. */
function programArgs(given: ValueMap, stored: Inputs, { ignoreChanges = [] }: Request): ValueMap {
  const copied = stored.stable.filter((path) => ignoreChanges.some((pattern) => covers(pattern, path)));
  return copied.reduce((args, path) => withValueAt(args, path, undefined), given);
}

/** The arguments, with the stored spelling of each value that has not changed, so that no row shows it. */
function inStoredSpelling({ session, definition: { root }, claims, scope }: Operation, stored: Inputs): ValueMap {
  const desired = scope.args;
  if (same(desired, stored.args)) return desired;
  const names = namesLeftAlone(claims, root, [desired, stored.args], session.names.get(stored.key ?? "") ?? {});
  return respelledView(compare(root, { desired, lastApplied: desired, live: stored.args, names }));
}

/**
 * What a refresh found is passed on once, so that the class gets it in this run and no later one. Stable outputs that
 * release 0.1.0 stored leave only with a step that shows no diff.
 */
function inputsToStore(args: ValueMap, olds: ValueMap, stored: Inputs, record: Partial<InputRecord>): ValueMap {
  const stable = same(args, stored.args) ? [] : stored.stable.filter((path) => valueAt(args, path) === undefined);
  const { parts, isChecked } = stored.refreshed ?? {};
  const refreshed = parts && !isChecked ? ({ parts, isChecked: true } as const) : undefined;
  return {
    ...stable.reduce((inputs, path) => withValueAt(inputs, path, valueAt(olds, path)), args),
    ...encodeInputRecord({ ...record, stable, refreshed }),
  };
}

/** The arguments that a transform gave as text, which keeps its order on the way through the engine. */
const readFromText = (given: ValueMap, declared: ValueMap): ValueMap =>
  Object.fromEntries(
    Object.entries(declared).filter(([name, value]) => typeof given[name] === "string" && isMap(value)),
  );

function retentionOf({ deletesToSetAside, parts, mayBePart }: Definition, request: Request): Plan["retention"] {
  if (request.retainOnDelete && (deletesToSetAside || parts || mayBePart)) return "retain";
  return deletesToSetAside ? "delete" : undefined;
}

function timeoutProblems({ timeouts = {} }: Request): Problem[] {
  return Object.entries(timeouts).flatMap(([operation, text]) =>
    durationMs(text) === undefined
      ? [{ path: ["customTimeouts", operation], reason: 'must be a duration such as "5m" or "1h30m"' }]
      : [],
  );
}

/** What the server treats as secret among changed arguments, so that the engine never shows or stores it in clear. */
async function askForSecrets(operation: Operation, stored: Inputs, preview: boolean): Promise<Path[]> {
  const { definition, scope } = operation;
  const known = stored.key === undefined ? undefined : stored.args;
  if (!definition.asksForSecrets || same(scope.args, known)) return [];
  return operation.guard(
    async () => (await definition.api().secretsIn?.({ ...(await operation.context()), preview }, known)) ?? [],
  );
}

/** Runs before every creation. It is the last moment at which a refusal stops the whole run before any write. */
async function guardCreation(operation: Operation, plan: Plan, earlier: Plan | undefined): Promise<void> {
  const stack = await operation.session.stack(plan);
  const stored = stack?.find(plan);
  const old = earlier?.predecessor ?? (stored?.token === operation.definition.token ? stored.state : undefined);
  const isReplaced =
    old && operation.connection.serves(old.server) && !operation.claims.dropped([old.id, old.key]).first;
  plan.predecessor = isReplaced ? old : undefined;
  plan.predecessorAsRead = earlier?.predecessorAsRead;
  plan.deletesFirst = plan.deleteBeforeReplace ?? earlier?.deletesFirst;
  announceReads(operation, plan);
  if (old) carrySecrets(operation.definition, old, operation.scope.args, plan);
  if (plan.predecessor) announceHeld(operation, plan, plan.predecessor);
  if (plan.importId !== undefined) await guardImport(operation, plan, plan.importId);
  refuseToRepeat(operation, plan);
  if (plan.predecessor) await guardReplacement(operation, plan, plan.predecessor);
  if (plan.importId === undefined) await checkNew(operation, plan);
  if (plan.preview && !plan.predecessor && plan.importId === undefined) await describeNewParts(operation);
  announceWanted(operation, plan, true);
  // Outside a preview, dependents may follow only once the object is there.
  if (plan.preview) announceName(operation, plan, { replaces: replacedBy(plan) });
}

export async function check(
  session: Session,
  definition: Definition,
  { sent: outline = {}, ...request }: Request,
  olds: ValueMap,
  news: ValueMap,
): Promise<dynamic.CheckResult> {
  const stored = unpackInputs(definition, olds);
  const exists = stored.key !== undefined;
  const sent = asSent(outline, news);
  const unpacked = unpackAll(news);
  const hidden = exists ? hiddenFromEngine(request, olds, news) : [];
  const given = programArgs(withIgnored(unpacked, stored, request, hidden), stored, request);
  const handWritten = await handWrittenIn(session, definition, request, olds);
  const formerSecrets = handWritten?.secrets ?? [];
  const revision = await revised(
    session,
    definition,
    request,
    { ...stored, learned: [...stored.learned, ...formerSecrets] },
    given,
  );
  if (revision.refusal) return { inputs: {}, failures: [{ property: "", reason: revision.refusal }] };
  const parsed = parseArgs(definition.root, revision.args);
  const { allowReplace, ...declared } = parsed.args;
  const marked = [...(request.secrets ?? []), ...revision.secrets, ...declaredSecrets(definition.root, declared)];
  const places = (paths: readonly Path[]): Path[] => outermost(definition, declared, paths);
  // What `ignoreChanges` has copied from the stored inputs is as secret as it was there.
  const isCopied = (path: Path): boolean =>
    (request.ignoreChanges ?? []).some((pattern) => covers(pattern, path)) &&
    same(valueAt(given, path), valueAt(stored.args, path));
  const unchecked = places([
    ...uncheckedPlaces(definition, given, sent, marked).filter((path) => !isCopied(path)),
    ...(revision.unchecked ?? []),
  ]);
  const earlier = session.planFor(request.urn);
  const planWith = (learned: readonly Path[]): Plan => ({
    ...request,
    secrets: places([...marked, ...learned]),
    unchecked,
    handWritten,
    written: request.preview ? undefined : { ...sent, ...readFromText(given, declared) },
    learned: outermost(definition, {}, learned),
    allowReplace: allowReplace === true,
    warned: earlier?.warned ?? new Set(),
    retention: retentionOf(definition, request),
  });
  const operationFor = (plan: Plan): Operation => new Operation(session, definition, { ...plan, args: declared });

  // A replacement is checked again with no old inputs, and a preview would then show what they had kept secret.
  const known = exists ? stored.learned : (earlier?.learned ?? formerSecrets);
  let plan = planWith(known.filter((path) => hasUnknown(declared) || valueAt(declared, path) !== undefined));

  await reportInterrupted(session, plan);

  const problems = [...(request.unsendable ?? []), ...parsed.problems, ...timeoutProblems(request)];
  if (problems.length === 0) problems.push(...brokenRules(definition.rules, declared));
  const reasons = problems.map(({ path, reason }) => `${publicPath(path, [...plan.secrets, ...unchecked])}: ${reason}`);
  let args = declared;
  let operation: Operation | undefined;
  try {
    operation = operationFor(plan);
    if (exists && reasons.length === 0) args = inStoredSpelling(operation, stored);
    const learned = reasons.length === 0 ? await askForSecrets(operation, stored, plan.preview === true) : [];
    if (learned.length > 0) {
      plan = planWith([...plan.learned, ...learned]);
      operation = operationFor(plan);
    }
    const checking = operation;
    if (reasons.length === 0 && !exists && !handWritten)
      await checking.guard(() => guardCreation(checking, plan, earlier));
    else if (reasons.length === 0 && definition.checksNew && !same(args, stored.args))
      await checking.guard(() => checkNew(checking, plan, stored.args));
    announceSecretName(operation, plan);
    if (!plan.preview && !operation.claims.updating.first) operation.claims.updating.set("", true);
  } catch (error) {
    if (!(error instanceof SteadyError)) throw error;
    reasons.push(error.message);
  }
  const key = session.file(plan, stored.key);
  // A failure that names its property makes the engine print the value, secret or not.
  if (!operation || reasons.length > 0)
    return { inputs: {}, failures: reasons.map((reason) => ({ property: "", reason })) };

  const inputs = inputsToStore(args, olds, stored, { key, learned: plan.learned });
  const echoes = echoesIn(withoutInternals(inputs), args, plan.secrets, operation.secretTexts());
  const secrets = [
    ...secretPlaces(definition, { ...plan, echoes, applied: args }, inputs),
    ...(await withCopiedSecrets(session, request, stored, hidden)),
  ];
  return { inputs: markAndPack(inputs, secrets, packable(documentNames(definition.fields), olds, inputs)) };
}
