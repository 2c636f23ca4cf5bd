import type * as pulumi from "@pulumi/pulumi";
import type { Computeds, ComputedValues, commonFields, Definition } from "../lifecycle/definition";
import type { Args, Fields, Values } from "../schema/field";
import type { ValueMap } from "../values/value";

export type ResourceArgs<F extends Fields> = Args<F & typeof commonFields>;

/** The arguments of a resource class, as in `type QueueArgs = ArgsOf<typeof Queue>`. */
export type ArgsOf<Class> = Class extends new (name: string, args: infer Given) => unknown ? Given : never;

/** The output of a block, list or map that may be absent. Its parts can be read without `apply`, and may be absent too. */
export type OptionalOutput<T> = pulumi.OutputInstance<T | undefined> &
  (T extends readonly (infer Item)[]
    ? { readonly [index: number]: Part<Item>; readonly length: Part<number> }
    : { readonly [K in keyof T]-?: Part<T[K]> });

type Part<T> = [Exclude<T, undefined>] extends [object]
  ? OptionalOutput<Exclude<T, undefined>>
  : pulumi.Output<T | undefined>;

type Outputs<T> = { readonly [K in keyof T]-?: undefined extends T[K] ? Part<T[K]> : pulumi.Output<T[K]> };

export type Resource<F extends Fields, O extends Computeds> = pulumi.CustomResource &
  Outputs<Values<F>> &
  Outputs<ComputedValues<O>> & {
    /** The whole live value of each field named in `reveal`, as a secret. */
    readonly revealed: OptionalOutput<ValueMap>;
  };

export interface ResourceClass<F extends Fields, O extends Computeds> {
  new (name: string, args: ResourceArgs<F>, opts?: pulumi.CustomResourceOptions): Resource<F, O>;
  /** Looks at an existing object without managing it. */
  get(
    name: string,
    id: pulumi.Input<pulumi.ID | number>,
    args?: Pick<ResourceArgs<F>, "reveal">,
    opts?: pulumi.CustomResourceOptions,
  ): Resource<F, O>;
  isInstance(value: unknown): value is Resource<F, O>;
  readonly definition: Definition;
}
