import { vra } from "pulumi-steady";

const web = new vra.Deployment("web", {
  name: "web",
  project: "Garden",
  catalogItem: "small-vm",
  inputs: { host: "web1", cores: 4, tags: [{ key: "team", value: "shop" }] },
});

export const address = web.primaryIp;
