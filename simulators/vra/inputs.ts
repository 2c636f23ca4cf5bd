import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { isObject } from "../harness/requests";
import type { VraDialect } from "./dialects";
import { type ApiError, invalid } from "./errors";
import { mapValues, type Schema, type Values } from "./model";

const TOKEN_START = "((secret:v1:";
const GROUP_REF = "/ref/property-groups/";
const NUMERIC = /^-?\d+(\.\d+)?$/;

const FITS: Record<string, (value: unknown) => boolean> = {
  string: (value) => typeof value === "string",
  integer: Number.isInteger,
  number: Number.isFinite,
  boolean: (value) => typeof value === "boolean",
  array: Array.isArray,
  object: isObject,
};

/** What the server does to the inputs that it is sent. */
export class Inputs {
  /** The members of each property group, by its name. */
  readonly groups = new Map<string, Record<string, Schema>>();
  private readonly vault = new Map<string, unknown>();

  constructor(private readonly dialects: ReadonlySet<VraDialect>) {}

  /** Checks `sent` and returns what is stored. An input left out takes its value from `kept`, else its default. */
  accept(schema: Schema, sent: Values, kept: Values = {}): Values {
    const known = Object.entries(sent).filter(
      ([key, value]) =>
        value !== null && (Object.hasOwn(schema.properties ?? {}, key) || this.dialects.has("unknown-inputs-kept")),
    );
    return this.object(this.expanded(schema), Object.fromEntries(known), "", kept);
  }

  /** A template's schema as replies give it. */
  published(schema: Schema): Schema {
    return this.dialects.has("groups-expanded") ? this.expanded(schema) : schema;
  }

  private expanded(schema: Schema): Schema {
    const group = this.groups.get(String(schema.$ref).replace(GROUP_REF, ""));
    const { properties = group, items } = schema;
    return {
      ...schema,
      ...(group && { type: "object" }),
      ...(properties && { properties: mapValues(properties, (inner) => this.expanded(inner)) }),
      ...(items && { items: this.expanded(items) }),
    };
  }

  /** Replaces every token by the value behind it. */
  reveal(values: Values): Values {
    const open = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(open);
      if (isObject(value)) return mapValues(value, open);
      return typeof value === "string" ? (this.vault.get(value) ?? value) : value;
    };
    return mapValues(values, open);
  }

  private object(schema: Schema, sent: Values, prefix: string, kept: Values = {}): Values {
    const definitions = schema.properties ?? {};
    const result = { ...kept, ...mapValues(sent, (value, key) => this.value(definitions[key], value, prefix + key)) };
    if (prefix === "" || this.dialects.has("nested-defaults")) {
      for (const [key, definition] of Object.entries(definitions)) {
        if (Object.hasOwn(result, key)) continue;
        if (definition.$ref && this.dialects.has("nested-defaults"))
          result[key] = this.object(definition, {}, `${prefix}${key}.`);
        if (definition.default === undefined) continue;
        result[key] = definition.encrypted ? this.seal(definition.default) : structuredClone(definition.default);
      }
    }
    const missing = schema.required?.find(
      (key) => !Object.hasOwn(result, key) && definitions[key]?.default === undefined,
    );
    if (missing) throw invalid(`${prefix}${missing}: a value is required.`);
    // The order of keys is not the sender's.
    return Object.fromEntries(Object.entries(result).sort(([a], [b]) => (a < b ? 1 : -1)));
  }

  private value(schema: Schema = {}, sent: unknown, path: string): unknown {
    if (typeof sent === "string" && sent.startsWith(TOKEN_START)) {
      if (this.dialects.has("secret-tokens-refused") || !this.vault.has(sent)) {
        throw invalid(`${path}: an encrypted value cannot be given as an input.`);
      }
      return this.seal(this.vault.get(sent));
    }
    const typed = coerce(schema.type, sent);
    check(schema, typed, path);
    const value = this.dialects.has("text-kept") ? sent : typed;
    if (schema.encrypted) return this.seal(value);
    if (Array.isArray(value)) return value.map((item, index) => this.value(schema.items, item, `${path}[${index}]`));
    return isObject(value) ? this.object(schema, value, `${path}.`) : value;
  }

  private seal(value: unknown): string {
    const token = `${TOKEN_START}${randomBytes(24).toString("base64")}))`;
    this.vault.set(token, value);
    return token;
  }
}

function coerce(type: string | undefined, value: unknown): unknown {
  if (type === "string" && (typeof value === "number" || typeof value === "boolean")) return String(value);
  if (typeof value !== "string") return value;
  if ((type === "integer" || type === "number") && NUMERIC.test(value)) return Number(value);
  return type === "boolean" && (value === "true" || value === "false") ? value === "true" : value;
}

function check(schema: Schema, value: unknown, path: string): void {
  const refuse = (expected: string): ApiError =>
    invalid(`${path}: '${schema.encrypted ? "*****" : JSON.stringify(value)}' is invalid. Expected ${expected}.`);
  const within = (what: string, size: number, least = -Infinity, most = Infinity): void => {
    if (size < least) throw refuse(`${what} of at least ${least}`);
    if (size > most) throw refuse(`${what} of at most ${most}`);
  };
  if (schema.type && FITS[schema.type]?.(value) === false) throw refuse(`type '${schema.type}'`);
  const allowed = schema.enum ?? schema.oneOf?.map((choice) => choice.const);
  if (allowed && !allowed.some((choice) => isDeepStrictEqual(choice, value))) {
    throw refuse(`value in '[${allowed.map((choice) => JSON.stringify(choice)).join(", ")}]'`);
  }
  if (typeof value === "number") within("a value", value, schema.minimum, schema.maximum);
  if (typeof value === "string") {
    within("a length", [...value].length, schema.minLength, schema.maxLength);
    if (schema.pattern && !new RegExp(schema.pattern).test(value)) throw refuse(`a match of '${schema.pattern}'`);
  }
  if (Array.isArray(value)) {
    within("a size", value.length, schema.minItems, schema.maxItems);
    const distinct = new Set(value.map((item) => JSON.stringify(item)));
    if (schema.uniqueItems && distinct.size < value.length) throw refuse("unique items");
  }
}
