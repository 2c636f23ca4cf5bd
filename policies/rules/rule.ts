import type { Lock } from "../../core/lock/entry";
import { type Advice, distinct, rowFinding } from "../findings";
import { matchesOf, rowsOf } from "../match/rows";
import type { Cause, Finding, Resource } from "../model";
import { isDeclared, ownFindings, ownStackFindings } from "../own";
import { type Remedy, remedies } from "../remedies";
import type { Stack } from "../stack";
import type { Row } from "../tables/rows";

export interface Context {
  now: Date;
  /** What `pulumi-steady up` has recorded. */
  lock?: Lock;
  /** The stack of resources that have no URN. */
  stack?: string;
  /** The run is `pulumi-steady up`, which tries again the recorded values that are no respellings. */
  isRetrying?: boolean;
  /** Whether the run may leave a resource out. The engine then shows the pack its stored inputs. */
  maySkip?(urn: string): boolean;
}

export interface Rule {
  name: Cause | "observed-diff";
  summary: string;
  description: string;
  inResource?(resource: Resource, context: Context): Finding[];
  inStack?(stack: Stack, context?: Context): Finding[];
  /** Edits to the inputs, to be made in order. */
  remediate?(resource: Resource, context: Context): Remedy[];
}

interface Definition extends Pick<Rule, "summary" | "description"> {
  name: Cause;
  /** For rows that give none of their own. */
  advice: Advice;
  /** Its rows name forms, so a value can be put right. */
  respells?: true;
  /** What holds on any provider. */
  general?(resource: Resource, context: Context): Finding[];
  /** The same, where it matters which values come from other resources. The engine tells that only of a whole stack. */
  generalInStack?(resource: Resource, context: Context): Finding[];
}

/** A rule that runs the table rows of its cause, and the checks of that cause on this package's and its kit's resources. */
export function defineRule({ advice, respells, general, generalInStack, ...about }: Definition): Rule {
  const rowsFor = rowsOf(about.name);
  const run = (rows: readonly Row[], resource: Resource, stack?: Stack): Finding[] =>
    rows.flatMap((row) => matchesOf(row, resource, stack).map((match) => rowFinding(row, resource, match, advice)));

  return {
    ...about,
    inResource(resource, context) {
      const { type } = resource;
      const specific = isDeclared(resource)
        ? ownFindings(about.name, resource)
        : distinct(run(rowsFor(type).alone, resource));
      return general ? distinct([...specific, ...general(resource, context)]) : specific;
    },
    inStack(stack, context = { now: new Date() }) {
      const fromRows = [...stack.byType].flatMap(([type, resources]) => {
        const rows = rowsFor(type).inStack;
        return rows.length === 0 ? [] : resources.flatMap((resource) => distinct(run(rows, resource, stack)));
      });
      const anywhere = generalInStack ? stack.resources.flatMap((resource) => generalInStack(resource, context)) : [];
      return [...fromRows, ...anywhere, ...ownStackFindings(about.name, stack.resources)];
    },
    ...(respells && { remediate: (resource: Resource) => remedies(rowsFor(resource.type).alone, resource) }),
  };
}
