import { contentApi, withVariables } from "./content-api";
import type { HostTypes } from "./host";

export const hostApi = contentApi<HostTypes>({
  ...withVariables("hosts"),
  noun: "host",
  plain: ["name", "description", "enabled", "instanceId"],
  memberships: [{ field: "groups", collection: "groups" }],
});
