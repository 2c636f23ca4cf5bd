import { type Node, overlay } from "../schema/compare";
import type { ChangeContext, Effect } from "../schema/field";
import { overlaps, type Path } from "../values/path";
import type { ValueMap } from "../values/value";
import type { Change } from "./api";

export interface Step extends Change {
  readonly node: Node;
}

const SEVERITY = ["update", "restart", "replace"];
const severity = (effect: Effect): number => (typeof effect === "string" ? SEVERITY.indexOf(effect) : SEVERITY.length);

/** What each write takes, as its field declares. */
export function stepsOf(writes: readonly Node[], before: ValueMap, args: ValueMap, memo: ValueMap): Step[] {
  const after = writes.length === 0 ? before : overlay(before, args);
  const alsoWrites = (place: Path): boolean => writes.some(({ path }) => overlaps(path, place));
  const changeOf = ({ path, live, verdict, target, desired }: Node): ChangeContext => {
    const to = verdict === "remove" ? undefined : (target ?? desired);
    return { path, from: live, to, before, after, args, memo, alsoWrites };
  };
  const effectOf = (node: Node): Effect => {
    const { onChange = "update" } = node.traits;
    const effect = typeof onChange === "function" ? onChange(changeOf(node)) : onChange;
    // A block that is unknown as a whole may hide a change to anything inside it.
    const hidden = node.verdict === "unknown" && node.field.shape.kind === "object" ? (node.children ?? []) : [];
    const inner = hidden.flatMap(({ traits, lastApplied }) =>
      lastApplied !== undefined && traits.onChange === "replace" ? "replace" : [],
    );
    return [effect, ...(inner as Effect[])].reduce((a, b) => (severity(b) > severity(a) ? b : a));
  };
  return writes.map((node) => {
    const { path, from, to } = changeOf(node);
    return { node, path, from, to, effect: effectOf(node) };
  });
}

export const isInPlace = ({ effect }: Change): boolean => effect === "update" || effect === "restart";
/** Whether the step removes a member that holds data, such as a disk. */
export const destroysData = ({ node: { container, verdict } }: Step): boolean =>
  verdict === "remove" && container?.kind === "members" && container.releases === true;

/** @param lines the members, explained */
export const consentToDestroy = (lines: string): string =>
  `\`exclusive\` would delete these, and destroy their data:\n${lines}\n` +
  "To consent, set `allowReplace: true`. Otherwise declare them, or take the collection out of `exclusive`.";

export const nodesOf = (steps: readonly Step[]): Node[] => steps.map(({ node }) => node);

/** Why the steps cannot be made in place, and what the user can do. */
export function whyNotInPlace(steps: readonly Change[]): string {
  const reasons = steps.map(({ effect }) =>
    typeof effect === "object"
      ? effect.refuse
      : "Only a new object can have the declared value. Declare the live value, or replace the object with `pulumi up --replace URN`, which destroys its data.",
  );
  return [...new Set(reasons)].join("\n");
}
