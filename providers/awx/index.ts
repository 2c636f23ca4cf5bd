import { defineProvider } from "../../kit";
import { Group as GroupClass } from "./group";
import { Host as HostClass } from "./host";
import { Inventory as InventoryClass } from "./inventory";
import { InventorySource as InventorySourceClass } from "./source";
import { awxSystem } from "./system";

/** A regular, smart or constructed inventory. */
export const Inventory = InventoryClass;
export type Inventory = InstanceType<typeof Inventory>;
export type InventoryArgs = ConstructorParameters<typeof Inventory>[1];

/** A host of a regular inventory. */
export const Host = HostClass;
export type Host = InstanceType<typeof Host>;
export type HostArgs = ConstructorParameters<typeof Host>[1];

/** A group of hosts and of other groups. */
export const Group = GroupClass;
export type Group = InstanceType<typeof Group>;
export type GroupArgs = ConstructorParameters<typeof Group>[1];

export { Group as InventoryGroup, type GroupArgs as InventoryGroupArgs };

/** Where a sync gets hosts for an inventory. */
export const InventorySource = InventorySourceClass;
export type InventorySource = InstanceType<typeof InventorySource>;
export type InventorySourceArgs = ConstructorParameters<typeof InventorySource>[1];

/** A server and a login, for resources that should not use the stack's `awx:` config. */
export const Provider = defineProvider(awxSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
