// How the program differs from the object, and what each difference takes.
import { compare, isOutsideChange, type Node, writesIn } from "../../schema/compare";
import { differencesOf } from "../../schema/explain";
import type { Names } from "../../schema/field";
import { overlaps } from "../../values/path";
import { same } from "../../values/same";
import { hasUnknown } from "../../values/unknown";
import type { ValueMap } from "../../values/value";
import type { Assessed } from "../api";
import type { Definition } from "../definition";
import { assess } from "../delegation";
import { nodesOf, type Step, stepsOf } from "../effects";
import { isFollowing, isNameInDoubt, namesAfterRun } from "../identity/references";
import { pathsIn } from "../inputs";
import { Operation } from "../operation";
import type { Reading } from "../reading";
import type { Plan, Session } from "../session";
import type { State } from "../state";

export const topLevel = (steps: readonly Step[]): string[] => [...new Set(steps.map(({ path }) => String(path[0])))];

export function compareOurs(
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
export async function readAgain(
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

/** The program against the object: as stored, or as just read. */
export class Assessment {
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
export async function assessment(
  operation: Operation,
  state: State,
  plan: Plan,
  reading?: Reread,
): Promise<Assessment> {
  const declared = new Assessment(operation, state, plan, reading);
  if (!operation.definition.delegation) return declared;
  return new Assessment(operation, state, plan, reading, await assess(operation, state, declared.steps));
}
