import { advisory, soleWriter } from "../ownership";
import type { Key, Row } from "../rows";
import { page, token } from "./names";

/** A resource that writes the whole of `path` on the object that `keys` name. */
function whole(name: string, path: string, ...keys: Key[]): Row {
  return advisory(soleWriter(token(name), path, keys, page(name)));
}

export const owners: readonly Row[] = [
  {
    cause: "inline-and-standalone",
    type: token("List"),
    path: "items",
    with: { type: token("ListItem"), on: [[{ self: true }, "listId"]] },
    certain: true,
    source: page("List"),
  },
  {
    cause: "double-owner",
    type: token("Worker"),
    path: "subdomain",
    with: {
      type: token("WorkersScriptSubdomain"),
      on: [[["name", { self: true }], "scriptName"]],
      unlessSame: ["subdomain.enabled", "enabled"],
    },
    source: page("WorkersScriptSubdomain"),
  },
  whole("ZoneSetting", "value", "zoneId", "settingId"),
  whole("ZeroTrustTunnelCloudflaredConfig", "config", "tunnelId"),
  whole("WorkersCronTrigger", "schedules", "scriptName", "accountId"),
  whole("SnippetRules", "rules", "zoneId"),
  whole("WaitingRoomRules", "rules", "waitingRoomId"),
  whole("EmailRoutingCatchAll", "actions", "zoneId"),
  ...["R2BucketCors", "R2BucketLifecycle", "R2BucketLock"].map((name) =>
    whole(name, "rules", "bucketName", "accountId", { path: "jurisdiction", otherwise: "default" }),
  ),
];
