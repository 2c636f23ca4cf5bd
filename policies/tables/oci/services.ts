import type { Row } from "../rows";
import { page } from "./pages";

const AUTONOMOUS = "oci:Database/autonomousDatabase:AutonomousDatabase";
const ADD_SERVERS = "oci:Database/vmClusterAddVirtualNetwork:VmClusterAddVirtualNetwork";
const BALANCER = "oci:LoadBalancer/loadBalancer:LoadBalancer";

/** Settings of managed services that a mode of the service, or another resource, overrides. */
export const serviceRows: readonly Row[] = [
  {
    cause: "ignored-field",
    type: AUTONOMOUS,
    path: ["cpuCoreCount", "dataStorageSizeInTbs"],
    when: [{ path: "isFreeTier", is: [true] }, { above: 1 }],
    why: "An Always Free database has a fixed size.",
    fix: "Remove the size, or set isFreeTier to false.",
    source: page(AUTONOMOUS),
  },
  {
    cause: "inline-and-standalone",
    type: "oci:Database/vmCluster:VmCluster",
    path: ["dbServers", "cpuCoreCount"],
    with: { type: ADD_SERVERS, on: [[{ self: true }, "vmClusterId"]] },
    why: "Adding machines to the cluster changes this, and the next run plans to change it back.",
    fix: "List dbServers and cpuCoreCount in ignoreChanges.",
    source: page(ADD_SERVERS),
  },
  {
    cause: "ignored-field",
    type: BALANCER,
    path: "requestIdHeader",
    when: [{ empty: false }, { path: "isRequestIdEnabled", is: [false] }],
    why: "The header's name is ignored while request ids are off.",
    fix: "Set isRequestIdEnabled to true, or remove the name.",
    source: page(BALANCER),
  },
];
