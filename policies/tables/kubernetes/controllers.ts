import type { Condition, Key, Other, Row } from "../rows";

const namespace: Key = { path: "metadata.namespace", otherwise: "default" };

/** Its bounds differ. The lower one is 1 by default. */
const canMove: readonly Condition[] = [
  { path: "spec.maxReplicas", above: 1 },
  {
    anyOf: [
      { path: "spec.minReplicas", set: false },
      { path: "spec.minReplicas", differsFrom: "spec.maxReplicas" },
    ],
  },
];

function scaled(kind: string): Row[] {
  const targets: Condition = { path: "spec.scaleTargetRef.kind", is: [kind] };
  const autoscaler: Other = {
    type: "kubernetes:autoscaling/*:HorizontalPodAutoscaler",
    on: [
      [["metadata.name", { self: true }], "spec.scaleTargetRef.name"],
      [[namespace, { self: true }], namespace],
    ],
  };
  const row = {
    cause: "controller-owned",
    type: `kubernetes:apps/*:${kind}`,
    path: "spec.replicas",
    // An autoscaler leaves alone a workload that is scaled to nothing.
    when: [{ isNot: [0] }],
    certain: true,
    why: "An autoscaler in this stack writes the replica count too, so each undoes the other.",
    fix: "Leave spec.replicas out, or list it in ignoreChanges.",
    source: "https://gitlab.com/gitlab-org/charts/gitlab-runner/-/merge_requests/368",
  } as const;
  return [
    { ...row, with: { ...autoscaler, when: [targets, ...canMove] } },
    { ...row, with: { ...autoscaler, when: [targets], unlessSame: ["spec.replicas", "spec.maxReplicas"] } },
  ];
}

const injectsBundle: Condition = {
  anyOf: [
    { path: 'metadata.annotations["cert-manager.io/inject-ca-from"]', set: true },
    { path: 'metadata.annotations["cert-manager.io/inject-ca-from-secret"]', set: true },
    { path: 'metadata.annotations["cert-manager.io/inject-apiserver-ca"]', is: ["true"] },
    { path: 'metadata.annotations["service.beta.openshift.io/inject-cabundle"]', is: ["true"] },
  ],
};

function injected(type: string, path: string): Row {
  return {
    cause: "controller-owned",
    type,
    path,
    when: [injectsBundle],
    why: "An annotation asks an injector to write the CA bundle, and it replaces this value.",
    fix: "Leave caBundle out.",
    source: "https://github.com/chaos-mesh/chaos-mesh/issues/4822",
  };
}

export const controllers: readonly Row[] = [
  ...["Deployment", "StatefulSet", "ReplicaSet"].flatMap(scaled),
  {
    cause: "controller-owned",
    type: "kubernetes:rbac.authorization.k8s.io/*:ClusterRole",
    path: "rules",
    when: [{ path: "aggregationRule", set: true }],
    why: "The control plane writes the rules of an aggregated role; even an empty list claims them.",
    fix: "Leave rules out, and put them in a role that the aggregation rule selects.",
    source: "https://www.pulumi.com/registry/packages/kubernetes/api-docs/rbac/v1/clusterrole/",
  },
  injected("kubernetes:admissionregistration.k8s.io/*:*WebhookConfiguration", "webhooks[*].clientConfig.caBundle"),
  injected(
    "kubernetes:apiextensions.k8s.io/v1:CustomResourceDefinition",
    "spec.conversion.webhook.clientConfig.caBundle",
  ),
  injected("kubernetes:apiregistration.k8s.io/*:APIService", "spec.caBundle"),
];
