import { defineProvider } from "../../kit";
import { Instance as InstanceClass } from "./instance/definition";
import { ociSystem } from "./system";

/** A compute instance, with its primary VNIC and its boot volume. */
export const Instance = InstanceClass;
export type Instance = InstanceType<typeof Instance>;
export type InstanceArgs = ConstructorParameters<typeof Instance>[1];

/** A server and a login, for resources that should not use the stack's `oci:` config. */
export const Provider = defineProvider(ociSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;

/** Where the bridged provider has the class. */
export namespace core {
  export const Instance = InstanceClass;
  export type Instance = InstanceType<typeof InstanceClass>;
  export type InstanceArgs = ConstructorParameters<typeof InstanceClass>[1];
}
