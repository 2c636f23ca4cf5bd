// The provider's outputs as properties of the resource. Nothing declares their names, so they come from the stored state.
import * as pulumi from "@pulumi/pulumi";
import { decodeState, isStoredState, META } from "../../core/dynamic-host/codec";
import type { Definition } from "../../core/lifecycle/definition";
import { UNKNOWN } from "../../core/values/unknown";
import { own, type Value } from "../../core/values/value";
import { isSame, type Memo } from "./calls";

type Output = pulumi.Output<unknown>;
type Properties = Record<string, Output>;

/** What the SDK, `await` and printers look for on any object. */
const PROBED = /^(_|\$\$|(then|toJSON|id|urn|asymmetricMatch|nodeType|href)$)/;

/** @param fromEngine the output of the argument of that name, if there is one */
function outputOf(resource: object, { fields }: Definition, name: string, fromEngine?: Output): Output {
  return pulumi.unsecret((resource as Properties)[META] as Output).apply((record) => {
    if (!isStoredState(record)) return fromEngine ?? (pulumi.runtime.isDryRun() ? unknown() : undefined);
    const state = decodeState({ [META]: record });
    const { outs, extra = [] } = state.memo as Partial<Memo>;
    const value = own(outs, name);
    if (value === undefined || (fromEngine && extra.includes(name))) return fromEngine;
    const places = [state.secrets, state.unchecked, state.echoes].flatMap((paths) => paths ?? []);
    const isSecret = extra.includes(name) || places.some(([first]) => first === name);
    if (!fromEngine) return isSecret ? pulumi.secret(value) : value;
    // Only the argument's own value has been searched for the resource's secrets.
    return fromEngine.apply((declared) => {
      const mayHoldSecret = places.length > 0 && !isSame(fields, name, value, declared as Value);
      return isSecret || mayHoldSecret ? pulumi.secret(value) : value;
    });
  });
}

const unknown = (): unknown => pulumi.runtime.deserializeProperty(UNKNOWN);

function defineLazily(resource: object, name: string, make: () => Output, enumerable: boolean): void {
  const set = (value: unknown): unknown =>
    Object.defineProperty(resource, name, { value, enumerable, writable: true, configurable: true }) && value;
  Object.defineProperty(resource, name, { get: () => set(make()), set, enumerable, configurable: true });
}

/** An output that is named like an argument has the provider's value, as it had before the provider was wrapped. */
export function showProvidersValues(resource: object, definition: Definition, args: object): void {
  for (const [name, given] of Object.entries(args)) {
    if (given === undefined || PROBED.test(name) || !Object.hasOwn(resource, name)) continue;
    // The provider's copy of a collection has others' entries, which may be their secrets.
    if ((own(definition.fields, name)?.shape.kind ?? "leaf") !== "leaf") continue;
    const fromEngine = (resource as Properties)[name];
    defineLazily(resource, name, () => outputOf(resource, definition, name, fromEngine), true);
  }
}

/** Gives the instances of a class an output under any name that they lack. */
export function answerAnyName(resourceClass: { prototype: object }, definition: Definition): void {
  const inherited: object = Object.create(Object.getPrototypeOf(resourceClass.prototype));
  const get = (target: object, name: string | symbol, resource: object): unknown => {
    if (typeof name !== "string" || name in target || PROBED.test(name) || !Object.hasOwn(resource, META))
      return Reflect.get(target, name, resource);
    defineLazily(resource, name, () => outputOf(resource, definition, name), false);
    return (resource as Properties)[name];
  };
  Object.setPrototypeOf(resourceClass.prototype, new Proxy(inherited, { get }));
}
