import { crash, forbidden } from "../errors";
import { type Actor, isForbidden } from "../server";
import type { Kind } from "../store/kinds";
import { type PyValue, parseVariables, pythonStrip } from "../variables";

const MAX_INTEGER = 2147483647;
const NOT_NULL = "This field may not be null.";
const NOT_BLANK = "This field cannot be blank.";

/** Why one field's value is refused. A list of messages is the usual shape, but not the only one. */
export class FieldError extends Error {
  readonly detail: unknown;

  constructor(detail: string | object) {
    super("invalid field");
    this.detail = typeof detail === "string" ? [detail] : detail;
  }
}

export interface Field {
  /** As OPTIONS reports it. */
  type: "string" | "boolean" | "integer" | "id" | "choice" | "json" | "list";
  /** What an omitted field holds. A field without a default is required. */
  default?: unknown;
  choices?: readonly (string | number)[];
  /** The value to store, or undefined to leave the stored one. */
  parse(value: unknown, actor: Actor): unknown;
}

export function refuse(detail: string | object): never {
  throw new FieldError(detail);
}

/** Adds a step after the field's own parsing. */
export function refine<T>(field: Field, step: (value: T, actor: Actor) => unknown): Field {
  return { ...field, parse: (value, actor) => step(field.parse(value, actor) as T, actor) };
}

export function refuseNull(field: Field, message = NOT_NULL): Field {
  return { ...field, parse: (value, actor) => (value === null ? refuse(message) : field.parse(value, actor)) };
}

export function text(maxLength = Infinity): Field {
  return {
    type: "string",
    default: "",
    parse(value) {
      if (!value || (typeof value === "object" && Object.keys(value).length === 0)) return "";
      if (typeof value !== "string" && typeof value !== "number") refuse("Not a valid string.");
      const trimmed = pythonStrip(String(value));
      if (trimmed.length > maxLength && [...trimmed].length > maxLength) {
        refuse(`Ensure this field has no more than ${maxLength} characters.`);
      }
      return trimmed.includes("\0") ? refuse("Null characters are not allowed.") : trimmed;
    },
  };
}

export const name: Field = {
  ...refuseNull(
    refine(text(512), (value) => value || refuse("This field may not be blank.")),
    NOT_BLANK,
  ),
  default: undefined,
};

export function boolean(byDefault = false): Field {
  return {
    type: "boolean",
    default: byDefault,
    parse(value) {
      const word = typeof value === "object" && value !== null ? "?" : String(value ?? "");
      if (/^(t|y|yes|true|on|1)$/i.test(word)) return true;
      return /^(f|n|no|false|off|0|)$/i.test(word) ? false : refuse("Must be a valid boolean.");
    },
  };
}

export function integer(min = -MAX_INTEGER - 1, max = MAX_INTEGER): Field {
  return refuseNull({
    type: "integer",
    default: 0,
    parse(value) {
      if (typeof value === "object" || !/^\s*[-+]?\d+(\.0*)?\s*$/.test(String(value))) {
        refuse("A valid integer is required.");
      }
      if (Number(value) < min) refuse(`Ensure this value is greater than or equal to ${min}.`);
      if (Number(value) > max) refuse(`Ensure this value is less than or equal to ${max}.`);
      return Number(value);
    },
  });
}

export function choice(choices: readonly (string | number)[], byDefault?: string | number): Field {
  return {
    type: "choice",
    default: byDefault,
    choices,
    parse(value) {
      const given = String(value ?? "");
      return choices.find((option) => String(option) === given) ?? refuse(`"${given}" is not a valid choice.`);
    },
  };
}

export function optionalReference(kind: Kind): Field {
  return {
    type: "id",
    default: null,
    parse(value, actor) {
      if (value === null || value === "") return null;
      if (typeof value === "object" || !/^\s*-?\d+\s*$/.test(String(value))) {
        refuse(`Incorrect type. Expected pk value, received ${pythonType(value)}.`);
      }
      const row = actor.server.store.tables[kind].get(Number(value));
      if (!row) refuse(`Invalid pk "${value}" - object does not exist.`);
      if (isForbidden(actor, kind, row.id)) throw forbidden();
      return row.id;
    },
  };
}

export function reference(kind: Kind): Field {
  return { ...refine(optionalReference(kind), (id) => id ?? refuse(NOT_BLANK)), default: undefined };
}

export function readVariables(source: unknown): Map<string, PyValue> {
  const result = parseVariables(String(source));
  if (result.ok) return result.value;
  throw result.status === 500 ? crash() : new FieldError(result.message);
}

export const variables: Field = {
  ...refine(text(), (source) => {
    readVariables(source);
    return source;
  }),
  type: "json",
};

function pythonType(value: unknown): string {
  if (Array.isArray(value)) return "list";
  return { string: "str", boolean: "bool", number: "float" }[typeof value as string] ?? "dict";
}
