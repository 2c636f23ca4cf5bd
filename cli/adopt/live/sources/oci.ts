import { SteadyError } from "../../../../core/errors";
import type { OciClient } from "../../../../providers/oci/client/client";
import { isGone } from "../../../../providers/oci/client/model";
import { listInstances } from "../../../../providers/oci/client/reads";
import type { Source } from "../types";

export const ociSource: Source<OciClient> = {
  filters: ["compartment"],
  async list(client, { compartment }, listing) {
    if (!compartment?.startsWith("ocid1."))
      throw new SteadyError("--compartment: give the id of the compartment to read, which begins with ocid1.");
    for (const instance of await listInstances(client, compartment)) {
      const { id, displayName } = instance;
      if (!isGone(instance)) listing.add({ type: "Instance", id, name: displayName ?? "", memo: { compartment } });
    }
  },
};
