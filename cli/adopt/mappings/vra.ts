import type { Mapping } from "../types";
import { drop } from "../values";

export const vraDeployment: Mapping = {
  token: "vra:Deployment",
  types: ["vra_deployment", "vra:deployment/deployment:Deployment", "vra:index/deployment:Deployment"],
  outputs: ["project", "leaseExpireAt"],
  filled: ["catalogItemVersion"],
  prune(args, { values }, isMixed) {
    if (args.catalogItem !== undefined || args.blueprintContent !== undefined)
      drop(args, "blueprint", "blueprintVersion");
    if (args.blueprint === "inline-blueprint") drop(args, "blueprint");
    if (!isMixed) return;
    if (args.owner === values.created_by) drop(args, "owner");
    if (args.description === args.reason) drop(args, "description");
  },
};
