import type * as pulumi from "@pulumi/pulumi";
import type { Computeds, ComputedValues, commonFields, Definition } from "../lifecycle/definition";
import type { Args, Fields, Values } from "../schema/field";
import type { ValueMap } from "../values/value";

export type ResourceArgs<F extends Fields> = Args<F & typeof commonFields>;

type Outputs<T> = { readonly [K in keyof T]-?: pulumi.Output<T[K]> };

export type Resource<F extends Fields, O extends Computeds> = pulumi.CustomResource &
  Outputs<{ [K in keyof Required<Values<F>>]: Values<F>[K & keyof Values<F>] }> &
  Outputs<ComputedValues<O>> & {
    /** The whole live value of each field named in `reveal`, as a secret. */
    readonly revealed: pulumi.Output<ValueMap | undefined>;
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
