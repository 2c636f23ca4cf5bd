import type { Condition } from "../rows";

export const INVENTORY = "awx:index/inventory:Inventory";
export const HOST = "awx:index/host:Host";
export const GROUPS = ["awx:index/inventoryGroup:InventoryGroup", "awx:index/group:Group"];
export const SOURCE = "awx:index/inventorySource:InventorySource";

// Two Terraform providers share these tokens. The names of their references tell them apart.
const anySet = (...paths: string[]): Condition => ({ anyOf: paths.map((path) => ({ path, set: true })) });
export const byDenouche = anySet("organizationId", "inventoryId");
export const byIlijamt = anySet("organization", "inventory");

export const ILIJAMT = "https://github.com/ilijamt/terraform-provider-awx/issues";
export const SOURCE_CODE =
  "https://github.com/denouche/terraform-provider-awx/blob/00aa5b7d5098a93941be8e62dfb61c4626de460e/awx/resource_inventory_source.go";
export const SERIALIZERS = "https://github.com/ansible/awx/blob/24.6.1/awx/api/serializers.py";
