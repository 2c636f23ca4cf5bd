import type { Row } from "../rows";

/** The kinds that hold a pod spec, by where they hold it. */
const pods: readonly (readonly [readonly string[], string])[] = [
  [["kubernetes:core/v1:Pod"], "spec"],
  [
    [
      ...["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet"].map((kind) => `kubernetes:apps/*:${kind}`),
      "kubernetes:batch/v1:Job",
      "kubernetes:core/v1:ReplicationController",
    ],
    "spec.template.spec",
  ],
  [["kubernetes:batch/*:CronJob"], "spec.jobTemplate.spec.template.spec"],
];

function repeatedVariable([type, pod]: (typeof pods)[number]): Row {
  return {
    cause: "set-as-list",
    type,
    path: [`${pod}.containers[*].env`, `${pod}.initContainers[*].env`],
    form: { uniqueBy: "name" },
    source: "https://github.com/argoproj/argo-cd/issues/20979",
  };
}

const emptied = {
  cause: "empty-value",
  why: "The cluster returns no value for an empty list or map, and the provider tells the two apart.",
  fix: "Leave it out.",
  source: "https://github.com/pulumi/pulumi-kubernetes/issues/3538",
} as const;

export const values: readonly Row[] = [
  ...pods.map(repeatedVariable),
  {
    ...emptied,
    type: ["kubernetes:rbac.authorization.k8s.io/*:Role", "kubernetes:rbac.authorization.k8s.io/*:ClusterRole"],
    path: "rules",
    when: [{ empty: true }, { path: "aggregationRule", set: false }],
  },
  { ...emptied, type: "kubernetes:core/v1:Secret", path: "stringData", when: [{ empty: true }] },
];
