import type { Row } from "../rows";
import { docs, native } from "./tokens";

function scaled(name: string, path: string, by: Pick<Row, "when" | "with">): Row {
  return {
    ...by,
    cause: "controller-owned",
    type: native(name),
    path,
    why: "The autoscaler changes this number, and each update after a refresh sets it back.",
    fix: "Add it to ignoreChanges.",
    source: docs(name),
  };
}

const cluster = { when: [{ path: "./enableAutoScaling", is: [true] }] };
const setting: Pick<Row, "with"> = {
  with: {
    type: native("monitor.AutoscaleSetting"),
    on: [[{ self: true }, "targetResourceUri"]],
    when: [{ path: "enabled", is: [true] }],
  },
};

export const controllers: readonly Row[] = [
  scaled("containerservice.ManagedCluster", "agentPoolProfiles[*].count", cluster),
  scaled("containerservice.AgentPool", "count", cluster),
  scaled("compute.VirtualMachineScaleSet", "sku.capacity", setting),
  scaled("web.AppServicePlan", "sku.capacity", setting),
  scaled("eventhub.Namespace", "sku.capacity", { when: [{ path: "isAutoInflateEnabled", is: [true] }] }),
];
