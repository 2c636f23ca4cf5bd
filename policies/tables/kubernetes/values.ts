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

function keyedLists(type: readonly string[], pod: string): Row[] {
  const inContainers = (list: string): string[] => [`${pod}.containers[*].${list}`, `${pod}.initContainers[*].${list}`];
  const keyed = { cause: "set-as-list", type, source: "https://github.com/argoproj/argo-cd/issues/20979" } as const;
  return [
    { ...keyed, path: inContainers("env"), form: { uniqueBy: "name" }, certain: true },
    { ...keyed, path: `${pod}.imagePullSecrets`, form: { uniqueBy: "name" } },
    { ...keyed, path: `${pod}.hostAliases`, form: { uniqueBy: "ip" } },
  ];
}

const emptied = {
  cause: "empty-value",
  certain: true,
  why: "The cluster returns no value for an empty list or map, and the provider tells the two apart.",
  fix: "Leave it out.",
  source: "https://github.com/pulumi/pulumi-kubernetes/issues/3538",
} as const;

export const values: readonly Row[] = [
  ...pods.flatMap(([type, pod]) => keyedLists(type, pod)),
  {
    ...emptied,
    type: ["kubernetes:rbac.authorization.k8s.io/*:Role", "kubernetes:rbac.authorization.k8s.io/*:ClusterRole"],
    path: "rules",
    when: [{ empty: true }, { path: "aggregationRule", set: false }],
  },
  { ...emptied, type: "kubernetes:core/v1:Secret", path: "stringData", when: [{ empty: true }] },
  {
    cause: "server-default",
    type: "kubernetes:core/v1:Service",
    path: "spec.clusterIP",
    when: [{ is: [""] }],
    why: "The cluster replaces an empty address with the one it allocates.",
    fix: "Leave it out.",
    source: "https://github.com/apache/pulsar-helm-chart/issues/700",
  },
];
