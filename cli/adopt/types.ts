import type { Definition } from "../../core/lifecycle/definition";
import type { Path } from "../../core/values/path";
import type { Value, ValueMap } from "../../core/values/value";

/** Stands where a secret was. It passes our parser and rules. */
export { UNKNOWN as SECRET } from "../../core/values/unknown";

/** One object in the old tool's state. */
export interface Found {
  /** What the old tool's commands call it. */
  readonly address: string;
  /** A name for it in the new program. */
  readonly name: string;
  /** Its real name holds a secret, so `name` is made up and `address` only describes it. */
  readonly hasSecretName?: boolean;
  /** A Terraform type, or a Pulumi type token. */
  readonly type: string;
  readonly id: Value | undefined;
  /** The provider configuration, and so the server, that it belongs to. */
  readonly provider: string;
  /** Terraform's attributes, or Pulumi's inputs. */
  readonly values: ValueMap;
  readonly outputs?: ValueMap;
  /** Why it is not an object to take over. */
  readonly unfit?: string | undefined;
  readonly caveat?: string | undefined;
  /** Pulumi's options `retainOnDelete` and `protect`. */
  readonly isRetained?: boolean;
  readonly isProtected?: boolean;
  /** The addresses of the Pulumi resources that depend on it, its children included. */
  readonly dependents?: readonly string[];
}

export interface State {
  /** Pulumi's state tells what was configured. Terraform's mixes that with what the server reported. */
  readonly tool: "terraform" | "pulumi";
  /** With `SECRET` at each place that the state marks. Copies of those values are still there. */
  readonly objects: readonly Found[];
  /** The values that the state marks as sensitive and holds in clear, wherever in it they are. */
  readonly sensitive: readonly Value[];
}

/** How another provider's resource differs from ours. Paths are in our names, with `*` for any index. */
export interface Mapping {
  readonly token: string;
  /** Terraform types and bridged type tokens. */
  readonly types: readonly string[];
  /** Attributes that are outputs there, though an argument of ours has their name. */
  readonly outputs?: readonly string[];
  /** What the server fills in unless told, so that Terraform's state does not show who chose it. */
  readonly filled?: readonly string[];
  /** The values that mean "not configured", where they are not `false` and `0`. */
  readonly defaults?: Readonly<Record<string, readonly Value[]>>;
  /** The attributes with deprecated spellings moved to their places. */
  prepare?(values: ValueMap): ValueMap;
  /** Removes, in place, what other arguments show to be computed. `isMixed` is true for Terraform's state, and for a live server. */
  prune?(args: ValueMap, found: Found, isMixed: boolean): void;
  /** Arguments that hold ids of our resources, with the token of those. */
  readonly links?: Readonly<Record<string, string>>;
}

/** Another provider's resource that is an argument of one of ours, or a member of one. */
export interface Part {
  readonly types: readonly string[];
  readonly token: string;
  /** The word for the object that it is part of. With `id` after it, that is the attribute which names the object. */
  readonly owner: string;
  readonly field: string;
  /** The attributes, any of which holds a member's id, or the argument's text. */
  readonly attributes: readonly string[];
  /** The text is a secret if it matches. */
  readonly secretIf?: RegExp;
}

/** An output of another adopted object. */
export interface Link {
  readonly token: string;
  readonly id: Value;
  readonly output: string;
}

export interface Omission {
  readonly address: string;
  readonly reason: string;
}

export interface Adopted {
  readonly found: Found;
  readonly mapping: Mapping;
  readonly definition: Definition;
  readonly id: string;
  readonly hasSecretId: boolean;
  /** The provider configuration, unless its name holds a secret. */
  readonly provider: string | undefined;
  readonly args: ValueMap;
  readonly remarks: readonly string[];
  /** What a place in `args` refers to, where the mapping's `links` do not tell. */
  linkAt?(path: Path): Link | undefined;
}

export interface Plan {
  readonly tool: State["tool"] | "server";
  /** For objects that were read from a server: its address, and what could not be read. */
  readonly server?: string;
  readonly unread?: readonly Omission[];
  readonly adopted: readonly Adopted[];
  readonly leftOut: readonly Omission[];
  /** What the old tool must let go of, in the state's order. */
  readonly released: readonly Found[];
  readonly warnings: readonly string[];
}
