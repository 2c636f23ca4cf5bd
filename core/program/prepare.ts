import * as pulumi from "@pulumi/pulumi";
import { PACKED } from "../dynamic-host/packing";
import { keyProblem, textProblem } from "../dynamic-host/wire";
import { InvalidValue } from "../errors";
import { secretOutline } from "../schema/documents";
import { type Field, fieldName, innerField } from "../schema/field";
import type { Problem } from "../schema/parse";
import { toDocument } from "../values/exact";
import { entriesInOrder, mapInOrder } from "../values/key-order";
import {
  checkDeclared,
  checkSharing,
  checkSize,
  LimitExceeded,
  MAX_DECLARED_BYTES,
  MAX_NESTING,
} from "../values/limits";
import { type Path, valueAt } from "../values/path";
import type { Value, ValueMap } from "../values/value";
import { packIfLarge } from "./large-documents";

export interface Prepared {
  /** The arguments as the engine should see them. */
  readonly props: Record<string, unknown>;
  /** Known once every input has resolved. */
  readonly findings: Promise<{ secrets: Path[]; unsendable: Problem[]; sent: ValueMap }>;
}

/** A copy that a transformation cannot edit, with `null` for each output and for what is packed. */
function snapshot(value: unknown): Value {
  if (typeof value !== "object" || value === null) return (value ?? null) as Value;
  if (pulumi.Output.isInstance(value) || PACKED in value) return null;
  if (Array.isArray(value)) return value.map(snapshot);
  return mapInOrder(entriesInOrder(value as ValueMap).map(([key, inner]) => [key, snapshot(inner)]));
}

function isPlain(value: object): value is Record<string, unknown> {
  return [Object.prototype, null].includes(Object.getPrototypeOf(value));
}

function dottedEntries(map: object, depth = 0): [string, unknown][] {
  return Object.entries(map).flatMap(([key, inner]): [string, unknown][] =>
    typeof inner === "object" &&
    inner !== null &&
    !pulumi.Output.isInstance(inner) &&
    isPlain(inner) &&
    depth < MAX_NESTING
      ? dottedEntries(inner, depth + 1).map(([rest, value]) => [`${key}.${rest}`, value])
      : [[key, inner]],
  );
}

/**
 * The engine applies `ignoreChanges` before the provider sees anything, and the wire loses some values silently.
 * So documents are parsed and aliases resolved here, in the program, while each secret stays just where it was.
 * @param documents the arguments that are packed if they are large
 */
export function prepareArgs(root: Field, args: object, documents: readonly string[]): Prepared {
  const secrets: Path[] = [];
  const unsendable: Problem[] = [];
  const pending: Promise<unknown>[] = [];
  const resolved: [Path, Value][] = [];
  const values = new Map<unknown, unknown>();
  const bytes = new Map<unknown, number>();

  function refuse(path: Path, reason: string): null {
    unsendable.push({ path, reason });
    return null;
  }

  function fromText(text: string, read: (text: string) => unknown, path: Path): unknown {
    checkSize(Buffer.byteLength(text), MAX_DECLARED_BYTES);
    try {
      const value = read(text);
      checkDeclared(value, pulumi.Output.isInstance);
      return prepare(undefined, value, path);
    } catch (error) {
      // `check` reads the text again, and reports the fault along with any others.
      if (error instanceof InvalidValue && !(error instanceof LimitExceeded)) return text;
      throw error;
    }
  }

  function counted(text: string, path: Path): string | null {
    const [argument] = path;
    const problem = textProblem(text);
    if (problem) return refuse(path, problem);
    const total = (bytes.get(argument) ?? 0) + Buffer.byteLength(text);
    checkSize(total);
    bytes.set(argument, total);
    return text;
  }

  /** What is past a limit is left out whole, so that the engine never sees it. */
  function limited(field: Field | undefined, value: unknown, path: Path): unknown {
    try {
      checkSharing(value, (inner) => pulumi.Output.isInstance(inner) || pulumi.Resource.isInstance(inner));
      const prepared = prepare(field, value, path);
      if (!documents.includes(String(path[0]))) return prepared;
      checkDeclared(prepared, pulumi.Output.isInstance);
      return packIfLarge(prepared, values);
    } catch (error) {
      if (error instanceof LimitExceeded) return refuse(path.slice(0, 1), error.message);
      throw error;
    }
  }

  function prepare(field: Field | undefined, value: unknown, path: Path): unknown {
    const shape = field?.shape;
    if (typeof value === "string")
      return shape?.kind === "map" && shape.fromText ? fromText(value, shape.fromText, path) : counted(value, path);
    if (typeof value === "bigint") return toDocument(value);
    if (typeof value === "function" || typeof value === "symbol")
      return refuse(path, `is a ${typeof value}, not a value`);
    if (typeof value !== "object" || value === null) return value;
    if (pulumi.CustomResource.isInstance(value)) return prepare(field, value.id, path);
    if (pulumi.Output.isInstance(value) || value instanceof Promise) {
      let copy: Value = null;
      const output: pulumi.Output<unknown> = pulumi.output(value).apply((inner) => {
        const prepared = limited(field, inner, path);
        copy = snapshot(prepared);
        values.set(output, prepared);
        return prepared;
      });
      const collect = (isSecret: boolean): void => {
        if (isSecret) secrets.push(path);
        resolved.push([path, isSecret ? secretOutline(copy) : copy]);
      };
      pending.push(pulumi.isSecret(output).then(collect));
      return output;
    }
    if (path.length > MAX_NESTING + 1)
      return refuse(path.slice(0, 1), `is nested more than ${MAX_NESTING} deep, or contains itself`);
    if (value instanceof Date) return value.toJSON() ?? refuse(path, "is an invalid date");
    const next = path.length === 0 ? limited : prepare;
    const inner = (segment: string | number, item: unknown): unknown =>
      unsendable.length > 0 ? null : next(field && innerField(field, segment), item, [...path, segment]);
    if (Array.isArray(value)) return value.map((item, index) => inner(index, item));
    if (!isPlain(value) && Symbol.toStringTag in value)
      return refuse(path, "must be a plain object or list, not a Map, Set or buffer");
    const problem = Object.keys(value).map(keyProblem).find(Boolean);
    if (problem) return refuse(path, problem);
    const pairs =
      shape?.kind === "map" && shape.dotted ? dottedEntries(value) : entriesInOrder(value as Record<string, unknown>);
    const entries = pairs.filter(([, item]) => item !== undefined);
    const taken = new Set(entries.map(([key]) => key));
    const map = mapInOrder(
      entries.map(([given, item]) => {
        const own = (shape?.kind === "object" && fieldName(shape.fields, given)) || given;
        const name = taken.has(own) ? given : own;
        taken.add(name);
        return [name, inner(name, item)];
      }),
    );
    // The SDK turns each argument into text for a label, which a key of this name would break.
    return taken.has("toString") ? Object.defineProperty(map, Symbol.toPrimitive, { value: () => "" }) : map;
  }

  const props = prepare(root, args, []) as Record<string, unknown> | null;
  const sent = snapshot(props ?? {}) as ValueMap;
  const findings = Promise.all(pending).then(() => {
    for (const [path, value] of resolved)
      Object.assign(valueAt(sent, path.slice(0, -1)) ?? {}, { [path.at(-1) ?? ""]: value });
    return { secrets, unsendable, sent };
  });
  return { props: props ?? {}, findings };
}
