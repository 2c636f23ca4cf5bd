import * as pulumi from "@pulumi/pulumi";
import { shortHash } from "../lifecycle/hash";
import type { Request } from "../lifecycle/request";
import { type State, unpackState } from "../lifecycle/state";
import type { ValueMap } from "../values/value";

type StackResources = Record<string, { type: string; outputs: ValueMap }>;

/** By stack resource, since the Automation API can run a program many times in one process. */
const lookups = new WeakMap<object, Promise<StackResources | undefined>>();

/** The CLI crashes if it is asked before the stack's first checkpoint, so this is never asked where none is written. */
async function readStack(): Promise<StackResources | undefined> {
  if (/^(1|true)$/i.test(process.env.PULUMI_SKIP_CHECKPOINTS ?? "")) return undefined;
  const stackName = `${pulumi.getOrganization()}/${pulumi.getProject()}/${pulumi.getStack()}`;
  const result = await pulumi.runtime.invoke("pulumi:pulumi:readStackResourceOutputs", { stackName });
  return result.outputs;
}

function stackResources(): Promise<StackResources | undefined> {
  const stack = pulumi.runtime.getStackResource() ?? lookups;
  const lookup = lookups.get(stack) ?? readStack().catch(() => undefined);
  lookups.set(stack, lookup);
  return lookup;
}

function managedState(outputs: ValueMap | undefined): State | undefined {
  try {
    const state = outputs && unpackState(outputs);
    return state?.external ? undefined : state;
  } catch {
    // Not one of ours, or in a format that the provider will name.
    return undefined;
  }
}

export type Tracking = Pick<Request, "tracked" | "renamed" | "taken" | "blind">;

/** A resource keeps the key of its first URN through renames. */
const idsByKey = new WeakMap<StackResources, Map<string, string>>();

function idByKey(resources: StackResources, key: string): string | undefined {
  if (!idsByKey.has(resources)) {
    const states = Object.values(resources).flatMap(({ outputs }) => managedState(outputs) ?? []);
    idsByKey.set(resources, new Map(states.map((state) => [state.key, state.id])));
  }
  return idsByKey.get(resources)?.get(key);
}

export function trackingIn(resources: StackResources, urn: string, type: string, imports: boolean): Tracking {
  const state = managedState(resources[urn]?.outputs);
  if (state) return { tracked: { id: state.id, server: state.server, memo: state.memo } };
  if (!imports) return { renamed: idByKey(resources, shortHash(urn)) };
  const others = Object.values(resources).filter((resource) => resource.type === type);
  return { taken: others.flatMap(({ outputs }) => managedState(outputs)?.id ?? []) };
}

/** What the stack held when the run began. `create` is not told whether it is half of a replacement; this tells it. */
export async function tracking(urn: string, type: string, imports: boolean): Promise<Tracking> {
  const resources = await stackResources();
  return resources ? trackingIn(resources, urn, type, imports) : { blind: true };
}
