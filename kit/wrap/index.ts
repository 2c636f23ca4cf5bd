import * as pulumi from "@pulumi/pulumi";
import { SteadyError } from "../../core/errors";
import type { Api } from "../../core/lifecycle/api";
import { type Computeds, type Delegation, type Description, define } from "../../core/lifecycle/definition";
import { resourceClass } from "../../core/program/resource";
import type { Field, Fields } from "../../core/schema/field";
import { namesCredential } from "../../core/values/credential-names";
import { own, type ValueMap } from "../../core/values/value";
import { problemWith } from "../define";
import type { Memo, Types } from "./calls";
import { systemFor } from "./client";
import { credentialsIn } from "./credentials";
import { answerAnyName, showProvidersValues } from "./outputs";
import { assess, revise } from "./plan";
import { type Declarations, read } from "./read";
import type { Provider, WrapOptions, WrappedClass } from "./types";
import { create, remove, update } from "./writes";

/** An argument that `fields` does not name: it is sent as it is, and compared as JSON. */
const PASSED_THROUGH: Field = {
  shape: { kind: "leaf", type: "any value", parse: (value) => value, takesNull: true },
  options: { public: true },
};

function problemOf({ name, provider, formerType, fields = {}, outputs }: WrapOptions): string | undefined {
  const [system = "", noun, ...rest] = String(name).split(":");
  if (noun === undefined || rest.length > 0) return 'its name must have two parts, as "dns:Record" has';
  if (typeof provider === "function") return "`provider` must be an instance, and is a class or a function";
  if (typeof provider?.create !== "function") return "its `provider` has no create";
  if (formerType !== undefined && !/^pulumi-nodejs:dynamic(\/.+)?:[^:]+$/.test(formerType))
    return '`formerType` must be the type of a dynamic resource, such as "pulumi-nodejs:dynamic:Resource"';
  return problemWith({ name: system }, { name: noun, fields, outputs });
}

/** The engine stores the arguments of a `get` as they are given, with no `check` that could mark them. */
const withSecretCredentials = <T extends object>(args?: T): T =>
  Object.fromEntries(
    Object.entries<unknown>({ ...args }).map(([name, value]) => {
      const holdsOne = (resolved: unknown): boolean => credentialsIn({ [name]: resolved } as ValueMap).length > 0;
      const secret = (): unknown =>
        pulumi.output(value as object).apply((one) => (holdsOne(one) ? pulumi.secret(one) : one));
      return [name, value && (namesCredential(name) || typeof value === "object") ? secret() : value];
    }),
  ) as T;

/**
 * A resource class over an unchanged dynamic provider, whose calls do the work while the library compares.
 * Export it from a module that package.json lists, so that the provider process finds it too.
 */
export function wrapProvider<
  P extends Provider,
  F extends Fields = Record<never, never>,
  O extends Computeds = Record<never, never>,
>(options: WrapOptions<P, F, O>): WrappedClass<P, F, O> {
  const problem = problemOf(options);
  if (problem) throw new SteadyError(`Cannot wrap ${options.name}: ${problem}.`);
  const { provider, formerType, lagSeconds, fields = {}, outputs = {} } = options;
  const [system = "", name = ""] = options.name.split(":");
  const declarations: Declarations = { fields, outputs };
  const api: Api<Types> = {
    read: (context) => read(declarations, context),
    create,
    update: (context) => update(declarations, context),
    delete: remove,
  };
  const delegation: Delegation<Types> = {
    others: PASSED_THROUGH,
    formerType,
    secretsIn: (args) => credentialsIn(args).filter(([first]) => !own<Field>(fields, String(first))?.options.public),
    revise: (context, stored) => revise(declarations, context, stored),
    assess,
    inherit: (outs, marked): Partial<Memo> => ({ outs, marked, inherited: true }),
    succeed: ({ marked }) => ({ marked }),
  };
  const definition = define({
    system: systemFor(system, provider),
    name,
    fields,
    outputs,
    lagSeconds,
    delegation,
    // Nothing says which arguments are unique, so while any creation has failed, no object of the kind is deleted.
    claims: [[]],
    api,
  } as unknown as Description<unknown, Fields, Computeds, object, unknown>);

  const Wrapped = resourceClass(definition, (resource, args) => showProvidersValues(resource, definition, args));
  answerAnyName(Wrapped as unknown as { prototype: object }, definition);
  const { get } = Wrapped;
  Wrapped.get = (logicalName, id, args, opts) => get(logicalName, id, withSecretCredentials(args), opts);
  return Wrapped as unknown as WrappedClass<P, F, O>;
}
