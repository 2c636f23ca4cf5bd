import type { System } from "../../core/connection/system";
import type { Computed, Definition } from "../../core/lifecycle/definition";
import type { Field, Fields, Shape, Traits } from "../../core/schema/field";
import { code, prose, type Row, table } from "./markdown";

const yes = (holds: boolean | undefined): string => (holds ? "yes" : "");

/** A leading `!` marks a flag of the opposite sense. */
function nameList(names: readonly string[] = [], prefix = ""): string {
  return names
    .map((name) => (name.startsWith("!") ? `${code(prefix + name.slice(1))} (opposite)` : code(prefix + name)))
    .join(", ");
}

export function settingsTable({ name, settings }: Pick<System, "name" | "settings">): string {
  return table(
    Object.entries(settings).map(([key, { aliases = [], env, type = "text", secret, doc }]) => ({
      "Config key": nameList([key, ...aliases], `${name}:`),
      "Variables, best first": nameList(env),
      Type: type,
      Secret: yes(secret),
      Description: prose(doc),
    })),
  );
}

function typeOf(shape: Shape): string {
  switch (shape.kind) {
    case "leaf":
      return shape.type;
    case "object":
      return "object";
    case "list":
      return `list of ${typeOf(shape.item.shape)}`;
    case "members":
      return `list of ${typeOf(shape.item.shape)}, owned by ${shape.by?.join(" and ") ?? "member"}`;
    case "map":
      return `${shape.fromText ? "object or its text" : `map of ${typeOf(shape.item.shape)}`}, owned by key`;
  }
}

const ROLES: Record<NonNullable<Traits["role"]>, string> = {
  local: "no write",
  createOnly: "nothing after creation",
  trigger: "acts once, when turned on",
  unreported: "drift is not visible",
};

function changeOf({ onChange = "update", role, dormant }: Traits): string {
  if (role === "local" || role === "createOnly") return ROLES[role];
  const effect =
    typeof onChange === "function"
      ? "depends on the change"
      : typeof onChange === "object"
        ? `refused: ${prose(onChange.refuse)}`
        : onChange;
  return [effect, role && ROLES[role], dormant && "can be dormant"].filter(Boolean).join("; ");
}

function within(outer: Traits, { options }: Field): Traits {
  const { secret = outer.secret, onChange = outer.onChange, dormant = outer.dormant, role = outer.role } = options;
  return { secret, onChange, dormant, role };
}

/** The rows of a field: its own, and then those of the fields inside it. */
function fieldRows(path: string, field: Field, outer: Traits): Row[] {
  const { required, aliases, doc } = field.options;
  let { shape } = field;
  let traits = within(outer, field);
  let innerPath = path;
  // A collection's item has no row of its own, so its traits show on the collection's.
  while ("item" in shape) {
    innerPath += shape.kind === "map" ? ".*" : "[]";
    traits = within(traits, shape.item);
    shape = shape.item.shape;
  }
  const row = {
    Argument: code(path),
    Type: prose(typeOf(field.shape)),
    Required: yes(required),
    Aliases: nameList(aliases),
    "A change takes": changeOf(traits),
    Secret: yes(traits.secret),
    Description: prose(doc),
  };
  return [row, ...(shape.kind === "object" ? argumentRows(shape.fields, `${innerPath}.`, traits) : [])];
}

export function argumentRows(fields: Fields, prefix = "", outer: Traits = {}): Row[] {
  return Object.entries(fields).flatMap(([name, field]) => fieldRows(prefix + name, field, outer));
}

function outputRow([name, { secret, stable, doc }]: [string, Computed]): Row {
  return {
    Output: code(name),
    Secret: yes(secret),
    "Known in a preview unless this changes": stable?.length === 0 ? "the object itself" : nameList(stable),
    Description: prose(doc),
  };
}

export function resourceSection({ system, name, doc, fields, outputs }: Definition): string {
  return [
    `### ${code(`${system.name}.${name}`)}`,
    prose(doc),
    table(argumentRows(fields)),
    "Besides `id` and the arguments, it has these outputs:",
    table(Object.entries(outputs).map(outputRow)),
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function dialectsTable(dialects: Readonly<Record<string, string>>): string {
  return table(Object.entries(dialects).map(([name, meaning]) => ({ Dialect: code(name), Behaviour: prose(meaning) })));
}
