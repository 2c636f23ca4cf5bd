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
    | "aliases"
    | "customTimeouts"
    | "deleteBeforeReplace"
    | "ignoreChanges"
    | "import"
    | "protect"
    | "replaceOnChanges"
    | "retainOnDelete"
    | "transformations"
  > {
  /** Looks at this object without managing it, as the static `get` does. */
  readonly id?: string;
  /** The names of resources declared earlier. They are created before this one, and deleted after it. */
  readonly dependsOn?: readonly string[];
}

/** Arguments, or a function of the outputs (and `id`) of what `dependsOn` names. A preview may not know those. */
export type DeclaredArgs = object | ((output: (resource: string, key: string) => unknown) => object);

export interface CommandOptions {
  /** Returns a failed result, which is otherwise thrown. */
  readonly mayFail?: boolean;
  /** Once this is true no step starts, and the results of those under way are lost. Cut the server off as well. */
  readonly isKilled?: () => boolean;
  /** The only resources to work on, by name or URN, as `--target` does. */
  readonly target?: readonly string[];
  /** As `--continue-on-error`: what does not depend on a failed step goes on. A failed check or diff still ends all. */
  readonly continueOnError?: boolean;
  /** How many steps run at once; 8 by default. With 1, a resource is done before the next is checked. */
  readonly parallel?: number;
}

export interface UpOptions extends CommandOptions {
  readonly refresh?: boolean;
  /** The resources to replace, by name or URN, as `--replace` does. */
  readonly replace?: readonly string[];
}

export type Op = "same" | "create" | "update" | "replace" | "delete" | "read";

export interface Message {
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
  readonly messages: readonly Message[];
  readonly errors: readonly Message[];
  /** Every message and error, as the CLI would print them. */
  readonly text: string;
  /** The inputs of what changes, as `--diff` would show them: with a placeholder for each secret. */
  inputsText(): string;
}
