// Each of these looks at what is known, so that one unknown value does not put off the checks of the rest.
import {
  type Field,
  InvalidValue,
  type Leaf,
  mapOf,
  type Problem,
  pythonStrip,
  type Rule,
  type ValueMap,
} from "../../../kit";
import { Group } from "../group";
import { Host } from "../host";
import { finiteVariables } from "../kinds";
import { textsIn } from "../objects";
import { MARK_PREFIX } from "./id";
import { COLLECTIONS, type Collection, declaredIn } from "./types";

function nameProblem(collection: Collection, name: string): string | undefined {
  try {
    const { shape } = (collection === "hosts" ? Host : Group).definition.fields.name as Field;
    (shape as Leaf).parse(name);
  } catch (error) {
    if (error instanceof InvalidValue) return `its name ${error.message}`;
    throw error;
  }
  return name.startsWith(MARK_PREFIX)
    ? `its name must not start with ${MARK_PREFIX}, as this library's marks do`
    : undefined;
}

function memberProblems(args: ValueMap): Problem[] {
  const groups = declaredIn(args, "groups");
  return COLLECTIONS.flatMap((collection) =>
    Object.entries(mapOf(args[collection])).flatMap(([name, member]): Problem[] => {
      const path = [collection, name];
      const isShared = collection === "hosts" && groups.has(pythonStrip(name));
      const reason = isShared
        ? "a group has the same name, which AWX refuses; rename one"
        : nameProblem(collection, name);
      const numbers = finiteVariables.problem({ variables: mapOf(mapOf(member).variables) }) as Problem[];
      return [
        ...(reason ? [{ path, reason }] : []),
        ...numbers.map((one) => ({ ...one, path: [...path, ...one.path] })),
      ];
    }),
  );
}

/** The first group that is among its own descendants. */
function cycleProblems(args: ValueMap): Problem[] {
  const groups = declaredIn(args, "groups");
  const visited = new Map<string, "open" | "closed">();
  const pending = [...groups.keys()].map((name) => ({ name, parent: "", isLeaving: false }));
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { name, parent, isLeaving } = next;
    if (isLeaving) visited.set(name, "closed");
    else if (visited.get(name) === "open")
      return [
        { path: ["groups", parent, "children"], reason: "makes a group one of its own descendants; remove that child" },
      ];
    else if (!visited.has(name)) {
      visited.set(name, "open");
      pending.push({ name, parent, isLeaving: true });
      for (const child of textsIn(groups.get(name)?.children))
        pending.push({ name: child, parent: name, isLeaving: false });
    }
  }
  return [];
}

/** Thousands of hosts that are made by one loop have the same fault. */
const MOST_PROBLEMS = 20;

export const rules: Rule[] = [
  { on: [], problem: (args) => [...memberProblems(args), ...cycleProblems(args)].slice(0, MOST_PROBLEMS) },
];
