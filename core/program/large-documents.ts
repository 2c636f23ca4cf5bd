// The class packs a large document on its way to the engine, and unpacks it for whoever reads the output.
import * as pulumi from "@pulumi/pulumi";
import { isLarge, isPacked, PACKED, unpack } from "../dynamic-host/packing";
import { lazy } from "../lazy";
import { stringifyInOrder } from "../values/ordered-json";
import { UNKNOWN } from "../values/unknown";
import { applyAlways } from "./apply-always";

type Output = pulumi.Output<unknown>;

function outputsIn(value: unknown): Output[] {
  if (pulumi.Output.isInstance(value)) return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(outputsIn) : [];
}

/**
 * The text depends on every output inside, and is secret if one is. One that is unknown leaves the rest known.
 * @param values is given the value of each of those outputs, once that is known
 */
export function packIfLarge(prepared: unknown, values: ReadonlyMap<unknown, unknown>): unknown {
  if (!isLarge(prepared, pulumi.Output.isInstance)) return prepared;
  const outputs = outputsIn(prepared);
  if (outputs.length === 0) return { [PACKED]: stringifyInOrder(prepared) };
  const resolve = (value: unknown): unknown =>
    pulumi.Output.isInstance(value) ? (values.has(value) ? values.get(value) : UNKNOWN) : value;
  const settled = pulumi.all(outputs.map((output) => applyAlways(output, () => null)));
  return { [PACKED]: settled.apply(() => stringifyInOrder(prepared, { resolve })) };
}

function unpacked(value: unknown): unknown {
  if (!isPacked(value)) return value;
  // The program may change what it is given.
  const copy = structuredClone(unpack(value));
  return value[PACKED].includes(UNKNOWN) ? pulumi.runtime.deserializeProperty(copy) : copy;
}

/** Each output is unpacked on first use, so one that nobody reads costs nothing. */
export function unpackOutputs(resource: pulumi.CustomResource, names: readonly string[]): void {
  for (const name of names) {
    const given = Object.getOwnPropertyDescriptor(resource, name);
    if (!given) continue;
    let output = lazy((): unknown => applyAlways(given.get?.() ?? given.value, unpacked));
    Object.defineProperty(resource, name, {
      get: () => output(),
      set(value: unknown) {
        output = () => value;
      },
    });
  }
}
