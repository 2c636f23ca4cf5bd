import { awx } from "pulumi-steady";

const inventory = new awx.Inventory("web", {
  name: "web",
  organization: "Default",
  variables: { ntp: "time.example" },
});

export const inventoryId = inventory.id;
