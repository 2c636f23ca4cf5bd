import { defineProvider } from "../../kit";
import { awxSystem } from "./system";

export * from "./content/definition";
export { fromAnsible } from "./content/from-ansible";
export * from "./credential";
export * from "./group";
export { Group as InventoryGroup, type GroupArgs as InventoryGroupArgs } from "./group";
export * from "./host";
export * from "./inventory";
export * from "./job-template";
export * from "./organization";
export * from "./project";
export * from "./source";

/** A server and a login, for resources that should not use the stack's `awx:` config. */
export const Provider = defineProvider(awxSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
