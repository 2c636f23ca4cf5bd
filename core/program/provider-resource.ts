import * as pulumi from "@pulumi/pulumi";
import { PROVIDER_SYSTEM_KEY } from "../connection/connection";
import type { Settings, SettingValues, System } from "../connection/system";
import { nearest } from "../schema/suggest";
import { providerKey } from "./inherited-provider";

type Bare<Name> = Name extends `!${infer Rest}` ? Rest : Name;
type AliasOf<S> = S extends { aliases: readonly (infer Name extends string)[] } ? Bare<Name> : never;

export type ProviderArgs<S extends Settings> = {
  [K in keyof S as K | AliasOf<S[K]>]?: pulumi.Input<SettingValues<S>[K]>;
};

export interface ProviderClass<S extends Settings> {
  new (name: string, args?: ProviderArgs<S>, opts?: pulumi.ResourceOptions): pulumi.ProviderResource;
}

/** An explicit provider: its arguments reach the provider process in place of the stack's config. */
export function providerClass<S extends Settings>(system: System<unknown, S>): ProviderClass<S> {
  const settings = new Map(
    Object.entries(system.settings).flatMap(([key, setting]) =>
      [key, ...(setting.aliases ?? [])].map((name) => [name.replace("!", ""), setting] as const),
    ),
  );
  return class Provider extends pulumi.ProviderResource {
    constructor(name: string, args: object = {}, opts?: pulumi.ResourceOptions) {
      const given = Object.entries(args).filter(([, value]) => value !== undefined);
      const props = given.map(([key, value]) => {
        if (!settings.has(key)) {
          const problem = `${key} is not a known argument${nearest(key, [...settings.keys()])}`;
          throw new pulumi.RunError(`${system.name}.Provider "${name}": ${problem}`);
        }
        const text = pulumi.output(value).apply((resolved) => String(resolved ?? ""));
        return [`${system.name}:${key}`, settings.get(key)?.secret ? pulumi.secret(text) : text];
      });
      super("pulumi-nodejs", name, { ...Object.fromEntries(props), [PROVIDER_SYSTEM_KEY]: system.name }, opts);
    }

    /** The SDK asks this for the provider's key in `providers`. */
    getPackage(): string {
      return providerKey(system.name);
    }
  };
}
