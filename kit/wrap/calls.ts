// What every call of a wrapped provider has in common.
import { withoutInternals } from "../../core/dynamic-host/codec";
import { markedPlaces, withoutSecretMarks } from "../../core/dynamic-host/wire";
import type { ApiTypes } from "../../core/lifecycle/api";
import { leavesEqual } from "../../core/schema/compare";
import type { Fields } from "../../core/schema/field";
import type { Path } from "../../core/values/path";
import { same } from "../../core/values/same";
import { isMap, own, type Value, type ValueMap } from "../../core/values/value";
import type { Client } from "./client";

/** What state keeps between calls. */
export interface Memo {
  /** The provider's outputs, which Pulumi would hand back to it. */
  outs: ValueMap;
  /** The places in `outs` that the provider or the former resource marked secret. */
  marked: readonly Path[];
  /** The names in `outs` that only `read` has given. */
  extra: readonly string[];
  /** The arguments that `read` has been seen to report. */
  reported: readonly string[];
  /** The places inside arguments that the server filled in when they were written. */
  filled: readonly Path[];
  /** By config key, the address of each server that the provider was told of. */
  servers: Record<string, string>;
  /** The provider said that its last write stopped half way. */
  unfinished: boolean;
  /** The object was just taken over, and has not been read yet. */
  inherited: boolean;
}

export interface Types extends ApiTypes {
  client: Client;
  args: ValueMap;
  outputs: ValueMap;
  memo: Memo;
  scratch: {
    /** The provider's call that this operation has made. */
    written: "create" | "update";
    /** What was last applied, its secret places, and what the server held before the write. */
    applied: ValueMap;
    secrets: readonly Path[];
    before: ValueMap;
  };
}

export const filtered = (values: ValueMap, keeps: (name: string, value: Value) => boolean): ValueMap =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => keeps(name, value)));

/** Whether two values of an argument are one value. */
export function isSame(fields: Fields, name: string, a: Value | undefined, b: Value | undefined): boolean {
  const shape = own(fields, name)?.shape;
  return shape?.kind === "leaf" && a !== null && b !== null ? leavesEqual(shape, a, b, {}) : same(a, b);
}

/** What the provider returned, as plain data. Pulumi's wire would fail on `undefined`, once the object exists. */
export function received(result: unknown): { values: ValueMap; marked: Path[] } {
  const data = JSON.parse(JSON.stringify(result ?? {}, (_, value) => (typeof value === "bigint" ? `${value}` : value)));
  const values = isMap(data) ? withoutInternals(data) : {};
  return { values: withoutSecretMarks(values) as ValueMap, marked: markedPlaces(values) };
}

export const distinct = <T>(items: readonly T[]): T[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];
