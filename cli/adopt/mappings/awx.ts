import type { Mapping } from "../types";

const INVENTORY = "awx:Inventory";
const GROUP = "awx:Group";
export const HOST = "awx:Host";

/** ilijamt's provider keeps each of a host's memberships as a resource. */
export const MEMBERSHIP_TYPES = ["awx_host_associate_group", "awx:index/hostAssociateGroup:HostAssociateGroup"];

const defaults = { verbosity: [1] };

export const awxMappings: Mapping[] = [
  { token: INVENTORY, types: ["awx_inventory", "awx:index/inventory:Inventory"] },
  {
    token: INVENTORY,
    types: ["awx_constructed_inventories", "awx:index/constructedInventories:ConstructedInventories"],
    defaults,
    prepare: (values) => ({ ...values, kind: "constructed" }),
  },
  {
    token: GROUP,
    types: ["awx_group", "awx_inventory_group", "awx:index/group:Group", "awx:index/inventoryGroup:InventoryGroup"],
    outputs: ["inventoryGroupId"],
    links: { inventory: INVENTORY },
  },
  {
    token: HOST,
    types: ["awx_host", "awx:index/host:Host"],
    defaults: { enabled: [true] },
    links: { inventory: INVENTORY, groups: GROUP },
  },
  {
    token: "awx:InventorySource",
    types: ["awx_inventory_source", "awx:index/inventorySource:InventorySource"],
    defaults,
    links: { inventory: INVENTORY },
  },
];
