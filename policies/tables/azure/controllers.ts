import type { Condition, Other, Row } from "../rows";
import { azure, docs, report } from "./tokens";

const scaled = {
  cause: "controller-owned",
  why: "The autoscaler changes this number, and each update sets it back.",
  fix: "Leave it out if it is optional, or add it to ignoreChanges.",
} as const;

const autoscaleSetting: Other = {
  type: azure("monitoring.AutoscaleSetting"),
  on: [[{ self: true }, "targetResourceId"]],
  when: [
    {
      anyOf: [
        { path: "enabled", set: false },
        { path: "enabled", is: [true] },
      ],
    },
    { path: "profiles[0].capacity.minimum", differsFrom: "profiles[0].capacity.maximum" },
  ],
};

/** Azure itself writes `path` when the conditions hold. */
function written(name: string, path: string, when: readonly Condition[], why: string): Row {
  return {
    cause: "controller-owned",
    type: azure(name),
    path,
    when,
    why,
    fix: "Add it to ignoreChanges.",
    source: docs(name),
  };
}

const pools = [
  { name: "containerservice.KubernetesCluster", at: "defaultNodePool." },
  { name: "containerservice.KubernetesClusterNodePool", at: "" },
];

export const controllers: readonly Row[] = [
  ...["compute.LinuxVirtualMachineScaleSet", "compute.WindowsVirtualMachineScaleSet"].map(
    (name): Row => ({
      ...scaled,
      type: azure(name),
      path: "instances",
      with: autoscaleSetting,
      certain: true,
      source: docs(name),
    }),
  ),
  ...pools.map(
    ({ name, at }): Row => ({
      ...scaled,
      type: azure(name),
      path: `${at}nodeCount`,
      when: [{ path: "./autoScalingEnabled", is: [true] }],
      source: report(33143),
    }),
  ),
  written(
    "mssql.JobSchedule",
    "enabled",
    [{ is: [true] }, { path: "type", is: ["Once"] }],
    "Azure disables a one-time schedule after it has run.",
  ),
  {
    ...written(
      "postgresql.FlexibleServer",
      "highAvailability.standbyAvailabilityZone",
      [{ path: "highAvailability.mode", is: ["ZoneRedundant"] }],
      "Azure picks a standby zone, and each update tries to clear it.",
    ),
    missing: true,
  },
  {
    ...written(
      "containerapp.CustomDomain",
      "certificateBindingType",
      [{ path: "containerAppEnvironmentCertificateId", set: false }],
      "Azure binds its managed certificate later, which replaces the domain.",
    ),
    missing: true,
  },
];
