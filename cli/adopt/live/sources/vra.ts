import { mapOf } from "../../../../core/values/map-of";
import { DEPLOYMENTS, type VraClient } from "../../../../providers/vra/client/client";
import { findProject } from "../../../../providers/vra/client/lookups";
import type { Deployment } from "../../../../providers/vra/client/model";
import { textsIn } from "../../secrets/entries";
import { drop } from "../../values";
import type { Source } from "../types";

const MASK = "[encrypted]";

export const vraSource: Source<VraClient> = {
  filters: ["project"],
  async list(client, { project }, listing) {
    const projects = project && (await findProject(client, project)).id;
    for (const { id, name, projectId } of await client.list<Deployment>(DEPLOYMENTS, { projects }))
      if (!projects || projectId === projects) listing.add({ type: "Deployment", id, name });
  },
  namedKinds: ["projects", "items"],
  mask: MASK,
  prune(args, { reading: { live } }) {
    // Owners extend their leases, which a declared date would undo.
    drop(args, "leaseExpireAt", ...(args.owner === live.createdBy ? ["owner"] : []));
    if (args.catalogItem !== undefined || args.blueprint !== undefined) return undefined;
    return "it was made from inline content, which the server does not report; import it by hand, with its blueprintContent";
  },
  secrets: (paths, { inputs }) => [
    ...paths,
    ...Object.entries(mapOf(inputs)).flatMap(([key, value]) =>
      textsIn(value).includes(MASK) ? [["inputs", key]] : [],
    ),
  ],
};
