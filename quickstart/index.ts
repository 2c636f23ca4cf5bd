import { awx } from "pulumi-steady";

// The server and the login come from CONTROLLER_HOST, CONTROLLER_USERNAME and CONTROLLER_PASSWORD.
const inventory = new awx.Inventory("web", {
  name: "web",
  organization: "Default",
  description: "Web servers",
  variables: { ntp: "time.example", http_port: 8080 },
});

export const inventoryId = inventory.id;
