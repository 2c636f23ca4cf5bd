import type { Row } from "../rows";
import { native } from "./tokens";

function scaled(name: string, path: string): Row {
  return {
    cause: "controller-owned",
    type: native(name),
    path,
    when: [{ path: "./enableAutoScaling", is: [true] }],
    why: "The autoscaler changes this number, and each update after a refresh sets it back.",
    fix: "Add it to ignoreChanges.",
    source: "https://github.com/Azure/arm-template-whatif/issues/128",
  };
}

export const controllers: readonly Row[] = [
  scaled("containerservice.ManagedCluster", "agentPoolProfiles[*].count"),
  scaled("containerservice.AgentPool", "count"),
];
