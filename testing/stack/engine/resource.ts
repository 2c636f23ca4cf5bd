import type { ValueMap } from "../../../core/values/value";

export const ORGANIZATION = "organization";
export const PROJECT = "test";
export const STACK = "test";
export const ROOT_TYPE = "pulumi:pulumi:Stack";
export const PROVIDER_TYPE = "pulumi:providers:";

/** One resource in state, under the backend's own names. Secrets are in the engine's wire form. */
export interface Resource {
  readonly urn: string;
  readonly type: string;
  readonly custom: boolean;
  id: string;
  inputs: ValueMap;
  outputs: ValueMap;
  readonly parent?: string | undefined;
  /** The provider's URN and id, joined by `::`. */
  readonly provider?: string | undefined;
  readonly dependencies: readonly string[];
  readonly propertyDependencies: Readonly<Record<string, readonly string[]>>;
  readonly additionalSecretOutputs: readonly string[];
  readonly protect?: boolean | undefined;
  readonly retainOnDelete?: boolean | undefined;
  /** It is read with `get`, and never deleted. */
  readonly external?: boolean | undefined;
  initErrors?: readonly string[] | undefined;
  /** The old half of a replacement, which is yet to be deleted. */
  delete?: boolean | undefined;
  /** It was deleted ahead of a replacement, which is yet to be created. */
  pendingReplacement?: boolean | undefined;
}

export const nameOf = (urn: string): string => urn.split("::").slice(3).join("::");

export function urnOf(name: string, type: string, parent?: string, project = PROJECT, stack = STACK): string {
  const parentType = parent?.split("::")[2];
  const prefix = parentType && parentType !== ROOT_TYPE ? `${parentType}$` : "";
  return `urn:pulumi:${stack}::${project}::${prefix}${type}::${name}`;
}

export const isProvider = ({ type }: Resource): boolean => type.startsWith(PROVIDER_TYPE);

/** The stack itself and the default providers, which the CLI neither shows nor counts. */
export const isInternal = (resource: Resource): boolean =>
  resource.type === ROOT_TYPE || (isProvider(resource) && nameOf(resource.urn) === "default");

export const referenceTo = ({ urn, id }: Pick<Resource, "urn" | "id">): string => `${urn}::${id}`;

export function splitReference(reference: string): Pick<Resource, "urn" | "id"> {
  const at = reference.lastIndexOf("::");
  return { urn: reference.slice(0, at), id: reference.slice(at + 2) };
}

/** Whether a `--target` or a `--replace` names this resource. The only pattern it knows is a URN that starts with `*`. */
export const isListed = (list: readonly string[], urn: string): boolean =>
  [urn, nameOf(urn), urn.replace(/^urn/, "*")].some((spelling) => list.includes(spelling));

/** A copy whose dependencies are what `change` makes of each list of them. */
export function withDependencies(resource: Resource, change: (urns: readonly string[]) => string[]): Resource {
  const byProperty = Object.entries(resource.propertyDependencies).map(([key, urns]) => [key, change(urns)]);
  return {
    ...resource,
    dependencies: change(resource.dependencies),
    propertyDependencies: Object.fromEntries(byProperty),
  };
}
