import type { StoredStack } from "../../dynamic-host/stack";
import { find, leavesEqual, type Node } from "../../schema/compare";
import { covers, type Path } from "../../values/path";
import { own } from "../../values/value";
import type { Operation } from "../operation";
import type { Reading } from "../reading";
import type { State } from "../state";

function holdsValue({ field: { shape, options }, container, live }: Node): boolean {
  if (live === undefined || shape.kind !== "leaf") return false;
  if (container?.kind !== "object") return true;
  if (options.initial !== undefined) return !leavesEqual(shape, live, options.initial, {});
  return typeof live === "string" ? live !== "" : Array.isArray(live) && live.length > 0;
}

/**
 * The places of an object that someone else has written to, and that its replacement would lose.
 * @param reading of every field
 */
export function othersData(
  operation: Operation,
  { id, applied, server }: State,
  reading: Reading,
  { stack, ignored = [] }: { stack: StoredStack | undefined; ignored?: readonly Path[] | undefined },
): Node[] {
  const { referencedAs = "" } = operation.definition;
  // A membership is the stack's own when the resource at its other end declares it.
  const isFromStack = ({ field: { shape }, container, live }: Node): boolean =>
    container?.kind === "members" &&
    shape.kind === "leaf" &&
    shape.target !== undefined &&
    (stack?.withId(String(live)) ?? []).some(
      ({ state }) => state.server === server && own(own(state.names, referencedAs), id) !== undefined,
    );
  const isOurs = ({ desired, lastApplied, extra, path }: Node): boolean =>
    (desired !== undefined || lastApplied !== undefined || extra) && !ignored.some((pattern) => covers(pattern, path));
  const tree = operation.compare(reading, operation.scope.args, applied);
  return find(tree, (node) => !node.unreported && holdsValue(node) && !isOurs(node) && !isFromStack(node));
}
