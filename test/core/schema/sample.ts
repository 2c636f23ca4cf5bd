import { document, list, map, members, object, set } from "../../../core/schema/collections";
import { changesIn, compare } from "../../../core/schema/compare";
import { boolean, choice, identifier, integer, reference, text } from "../../../core/schema/scalars";
import { formatPath } from "../../../core/values/path";

const team = { kind: "teams", id: /^\d+$/ };

/** One field of each shape and role. */
export const root = object({
  name: identifier({ required: true, maxLength: 5 }),
  note: text({ normalize: (value) => value.trim() }),
  size: integer({ min: 2, max: 8, multipleOf: 2 }),
  on: boolean(),
  mode: choice(["", "fast", "slow"]),
  team: reference(team, { aliases: ["teamId"] }),
  order: list(reference(team), { unique: true, maxItems: 3 }),
  zones: set(identifier()),
  labels: members(identifier()),
  disks: members(object({ unit: integer(), size: integer(), note: text() }), { by: ["unit"] }),
  keeps: members(identifier(), { releases: true }),
  steps: list(object({ run: text() })),
  vars: document(JSON.parse),
  tags: map(text(), { foldKey: (key) => key.toLowerCase(), open: true }),
  password: text({ secret: true, role: "unreported" }),
  seed: text({ role: "createOnly" }),
  force: boolean({ role: "local" }),
  boost: integer({ dormant: ({ mode }) => (mode === "slow" ? "Slow mode has no boost." : undefined) }),
});

export const names = { teams: { 1: "red", 2: "blue", 3: "1" } };

export const treeOf = (desired, lastApplied, live, more = {}) =>
  compare(root, { desired, lastApplied, live, names, ...more });

export const verdicts = (desired, lastApplied, live, more = {}) =>
  changesIn(treeOf(desired, lastApplied, live, more)).map(({ verdict, path }) => `${verdict} ${formatPath(path)}`);
