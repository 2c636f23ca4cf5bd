import type { Condition, Row } from "../rows";
import { docs, gcp } from "./tokens";

const scaled = {
  cause: "controller-owned",
  why: "The autoscaler changes this number, and each update sets it back.",
  fix: "Leave it out, or add it to ignoreChanges.",
} as const;

const pools = [
  { name: "container.NodePool", at: "" },
  { name: "container.Cluster", at: "nodePools[*]." },
];
const countsNodes: Condition = {
  anyOf: [
    { path: "./ignoreNodeCountChanges", set: false },
    { path: "./ignoreNodeCountChanges", is: [false] },
  ],
};

export const controllers: readonly Row[] = [
  ...["", "Region"].map(
    (scope): Row => ({
      ...scaled,
      type: gcp(`compute.${scope}InstanceGroupManager`),
      path: "targetSize",
      with: {
        type: gcp(`compute.${scope}Autoscaler`),
        on: [[{ self: true }, "target"]],
        when: [
          {
            anyOf: [
              { path: "autoscalingPolicy.mode", set: false },
              { path: "autoscalingPolicy.mode", isNot: ["OFF"] },
            ],
          },
          { path: "autoscalingPolicy.minReplicas", differsFrom: "autoscalingPolicy.maxReplicas" },
        ],
      },
      certain: true,
      source: docs(`compute.${scope}InstanceGroupManager`),
    }),
  ),
  ...pools.flatMap(({ name, at }): Row[] => [
    {
      ...scaled,
      type: gcp(name),
      path: `${at}nodeCount`,
      when: [{ path: "./autoscaling", set: true }, countsNodes],
      source: docs(name),
    },
    {
      cause: "controller-owned",
      type: gcp(name),
      path: `${at}version`,
      when: [{ path: "./management.autoUpgrade", is: [true] }],
      why: "GKE upgrades the nodes, and each update asks for the old version again.",
      fix: "Leave the version out, or turn autoUpgrade off.",
      source: docs(name),
    },
  ]),
  ...[
    ["container.NodePool", "version"],
    ["container.Cluster", "nodeVersion"],
    ["container.Cluster", "nodePools[*].version"],
  ].map(
    ([name = "", path = ""]): Row => ({
      cause: "reference-alias",
      type: gcp(name),
      path,
      when: [{ matches: /^(latest|\d+\.\d+(\.\d+)?)$/ }],
      why: "GKE resolves a partial version and reports the full one.",
      fix: "Give the full version, with its -gke suffix.",
      source: docs(name),
    }),
  ),
  {
    cause: "controller-owned",
    type: gcp("sql.DatabaseInstance"),
    path: "settings.diskSize",
    when: [{ path: "./diskAutoresize", is: [true] }],
    why: "Once the disk has grown, each update tries to shrink it by replacing the instance.",
    fix: "Leave the size out, or add it to ignoreChanges.",
    source: docs("sql.DatabaseInstance"),
  },
];
