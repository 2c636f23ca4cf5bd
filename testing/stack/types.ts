import type * as pulumi from "@pulumi/pulumi";
import type { Definition } from "../../core/lifecycle/definition";
import type { ValueMap } from "../../core/values/value";

/** A resource class, or the definition behind one. */
export type Defined = Definition | { readonly definition: Definition };

export const definitionOf = (defined: Defined): Definition => ("definition" in defined ? defined.definition : defined);

export interface DeclareOptions
  extends Pick<
    pulumi.CustomResourceOptions,
    | "additionalSecretOutputs"
    | "customTimeouts"
    | "deleteBeforeReplace"
    | "ignoreChanges"
    | "import"
    | "replaceOnChanges"
    | "retainOnDelete"
  > {
  /** Looks at this object without managing it, as the static `get` does. */
  readonly id?: string;
  /** The names of resources declared earlier. They are created before this one, and deleted after it. */
  readonly dependsOn?: readonly string[];
}

/** Arguments, or a function of the outputs (and `id`) of what `dependsOn` names. A preview may not know those. */
export type DeclaredArgs = object | ((output: (resource: string, key: string) => unknown) => object);

export interface Declaration {
  readonly name: string;
  readonly definition: Definition;
  readonly args: DeclaredArgs;
  readonly options: DeclareOptions;
}

/** One resource in state. Secrets are in the engine's wire form. */
export interface Stored {
  readonly name: string;
  definition: Definition;
  options: DeclareOptions;
  id: string;
  inputs: ValueMap;
  outputs: ValueMap;
  initErrors?: readonly string[] | undefined;
  /** The old half of a replacement, which is yet to be deleted. */
  replaced?: boolean;
}

export type Op = "same" | "create" | "update" | "replace" | "delete" | "read";

export interface Note {
  /** The resource's name, if the message is about one. */
  readonly resource: string | undefined;
  readonly level: "info" | "warning" | "progress" | "error";
  readonly text: string;
}

export interface Result {
  /** By resource, what was done, tried or planned. One that failed before that was decided is absent. */
  readonly ops: Record<string, Op>;
  /** The same without `same` and `read`: what `--expect-no-changes` counts. */
  readonly changes: Record<string, Op>;
  /** By resource, the inputs as `check` returned them, in clear. */
  readonly checked: Record<string, ValueMap>;
  readonly messages: readonly Note[];
  readonly errors: readonly Note[];
  /** Every message and error, as the CLI would print them. */
  readonly text: string;
}

export const urnOf = (name: string, type: string): string => `urn:pulumi:test::test::${type}::${name}`;
