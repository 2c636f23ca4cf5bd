import * as pulumi from "@pulumi/pulumi";
import { keepCallSiteOnly } from "../dynamic-host/call-site";
import { typeTokenFor } from "../dynamic-host/loader";
import { idOfGet, register } from "../dynamic-host/registration";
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

export function resourceClass<F extends Fields, O extends Computeds>(
  definition: Definition<F, O>,
): ResourceClass<F, O> {
  class Defined extends pulumi.CustomResource {
    static readonly definition = definition;
    static readonly __pulumiType = typeTokenFor(definition.token);

    constructor(name: string, args: object = {}, options: pulumi.CustomResourceOptions = {}) {
      const { type, props, opts } = register(definition, name, args, options);
      const restore = keepCallSiteOnly();
      try {
        super(type, name, props, opts);
      } finally {
        restore();
      }
      if (opts.id !== undefined) Object.assign(this, { id: idOfGet(this) });
    }

    static get(
      name: string,
      id: pulumi.Input<pulumi.ID | number>,
      args?: object,
      opts?: pulumi.CustomResourceOptions,
    ): Defined {
      return new Defined(name, args, { ...opts, id: pulumi.output(id).apply(String) });
    }

    static override isInstance(value: unknown): value is Defined {
      return (value as { __pulumiType?: string } | undefined)?.__pulumiType === Defined.__pulumiType;
    }
  }
  Object.defineProperty(Defined, "name", { value: definition.name });
  return Defined as unknown as ResourceClass<F, O>;
}
