import type * as pulumi from "@pulumi/pulumi";
import type { Computeds, ComputedValues, commonFields, Definition } from "../../core/lifecycle/definition";
import type { Args, Fields, Values } from "../../core/schema/field";

export type Provider = pulumi.dynamic.ResourceProvider;

export interface WrapOptions<
  P extends Provider = Provider,
  F extends Fields = Fields,
  O extends Computeds = Computeds,
> {
  /** Such as `dns:Record`. It is part of the type token, so changing it makes new resources. */
  readonly name: `${string}:${string}` | (string & {});
  /** An unchanged dynamic provider: an object or a class instance. */
  readonly provider: P;
  /** The type of the hand-written resources to take over, usually `pulumi-nodejs:dynamic:Resource`. */
  readonly formerType?: string | undefined;
  /** How to compare some of the arguments. The others pass through, and compare as JSON. */
  readonly fields?: F;
  /** Outputs that are secret, that stay known in a preview, or that only `read` returns. */
  readonly outputs?: O;
  /** Seconds for which `read` may still show what was there before a write; 5 by default. */
  readonly lagSeconds?: number;
}

// biome-ignore lint/suspicious/noExplicitAny: a provider without types gives a class that takes and has anything
type Untyped = Record<string, any>;
type Typed<T> = unknown extends T ? Untyped : [T] extends [undefined] ? Untyped : T;

type InputsOf<P extends Provider> = Typed<Parameters<P["create"]>[0]>;
type OutsOf<P extends Provider> = Awaited<ReturnType<P["create"]>> extends { outs?: infer Outs } ? Outs : never;
type OutputsOf<P extends Provider> = unknown extends OutsOf<P> ? Untyped : Typed<Exclude<OutsOf<P>, undefined>>;

type DeepInput<T> = unknown extends T
  ? unknown
  : pulumi.Input<T extends object ? { readonly [K in keyof T]: DeepInput<T[K]> } : T>;

/** `T` without the given names. Unlike `Omit`, it keeps the named properties beside an index signature. */
type Without<T, Names> = { [K in keyof T as K extends Names ? never : K]: T[K] };

/** The provider's own types come first, since the values reach it as they are. */
type Over<Top, Base> = string extends keyof Top ? Base & Top : Top & Without<Base, keyof Top>;

export type WrappedArgs<P extends Provider, F extends Fields> = Over<
  { [K in keyof Without<InputsOf<P>, "__provider">]: DeepInput<Without<InputsOf<P>, "__provider">[K]> },
  Args<F>
> &
  Args<typeof commonFields>;

type Outputs<T> = {
  readonly [K in keyof T as K extends "id" | "urn" | "__provider" ? never : K]-?: pulumi.Output<
    pulumi.Unwrap<T[K]> | (undefined extends T[K] ? undefined : never)
  >;
};

export type WrappedResource<P extends Provider, F extends Fields, O extends Computeds> = pulumi.CustomResource &
  Over<Outputs<ComputedValues<O>>, Over<Outputs<OutputsOf<P>>, Over<Outputs<InputsOf<P>>, Outputs<Values<F>>>>>;

export interface WrappedClass<
  P extends Provider = Provider,
  F extends Fields = Fields,
  O extends Computeds = Computeds,
> {
  new (name: string, args: WrappedArgs<P, F>, opts?: pulumi.CustomResourceOptions): WrappedResource<P, F, O>;
  /** Looks at an existing object without managing it. The provider's `read` gets `args`. */
  get(
    name: string,
    id: pulumi.Input<pulumi.ID | number>,
    args?: Partial<WrappedArgs<P, F>>,
    opts?: pulumi.CustomResourceOptions,
  ): WrappedResource<P, F, O>;
  isInstance(value: unknown): value is WrappedResource<P, F, O>;
  readonly definition: Definition;
}
