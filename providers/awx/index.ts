import { providerClass } from "../../core/program/provider-resource";
import { resourceClass } from "../../core/program/resource";
import { inventory } from "./inventory";
import { awxSystem } from "./system";

/** A regular, smart or constructed inventory. */
export const Inventory = resourceClass(inventory);
export type Inventory = InstanceType<typeof Inventory>;
export type InventoryArgs = ConstructorParameters<typeof Inventory>[1];

/** A server and a login, for resources that should not use the stack's `awx:` config. */
export const Provider = providerClass(awxSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
