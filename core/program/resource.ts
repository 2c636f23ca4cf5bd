import * as pulumi from "@pulumi/pulumi";
import { keepCallSiteOnly } from "../dynamic-host/call-site";
import { typeTokenFor } from "../dynamic-host/loader";
import { idOfGet, register } from "../dynamic-host/registration";
import type { Computeds, Definition } from "../lifecycle/definition";
import { documentNames } from "../schema/documents";
import type { Fields } from "../schema/field";
import { withInheritedProvider } from "./inherited-provider";
import { unpackOutputs } from "./large-documents";
import { mendPreview } from "./previewed-outputs";
import type { ResourceClass } from "./resource-types";

/** @param finish runs at the end of the constructor */
export function resourceClass<F extends Fields, O extends Computeds>(
  definition: Definition<F, O>,
  finish?: (resource: pulumi.CustomResource, args: object) => void,
): ResourceClass<F, O> {
  class Defined extends pulumi.CustomResource {
    static readonly definition = definition;
    static readonly __pulumiType = typeTokenFor(definition.token);

    constructor(name: string, args: object = {}, options: pulumi.CustomResourceOptions = {}) {
      const registration = register(
        definition,
        name,
        args,
        withInheritedProvider(definition.system.name, options),
        () => this,
      );
      const { type, props, opts } = registration;
      const restore = keepCallSiteOnly(__filename);
      try {
        super(type, name, props, opts);
      } finally {
        restore();
      }
      if (opts.id !== undefined) Object.assign(this, { id: idOfGet(this) });
      else if (pulumi.runtime.isDryRun()) mendPreview(this, definition, registration);
      else void this.id.apply(registration.stored);
      unpackOutputs(this, documentNames(definition.fields));
      finish?.(this, args);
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
