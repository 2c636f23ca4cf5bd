import type { LaunchBody } from "./bodies";
import { demand, required } from "./errors";
import type { Instance, Json, ShapeConfig } from "./model";
import type { Server } from "./server";

type Sizing = Pick<Instance, "shape" | "shapeConfig" | "platformConfig">;

export const hardware = (ocpus: number): Json => ({
  processorDescription: "2.55 GHz simulated processor",
  networkingBandwidthInGbps: Math.min(ocpus, 40),
  maxVnicAttachments: Math.min(Math.max(2, Math.ceil(ocpus)), 24),
  gpus: 0,
  gpuDescription: null,
  localDisks: 0,
  localDisksTotalSizeInGBs: null,
  localDiskDescription: null,
});

/** The shape and what follows from it, after a launch (no `current`) or an update. */
export function sizing(server: Server, given: Pick<LaunchBody, keyof Sizing>, current?: Sizing): Sizing {
  const name = required(given.shape ?? current?.shape, "shape");
  const shape = server.shapes.get(name);
  demand(shape, `Invalid shape ${name}`);
  const asked = given.shapeConfig ?? {};
  const kept = current?.shapeConfig;
  demand(asked.ocpus === undefined || asked.vcpus === undefined, "Only one of ocpus and vcpus may be given");
  demand((asked.vcpus ?? 0) % 2 === 0, "shapeConfig.vcpus must be even");

  // A fixed shape keeps its own figures, whatever is asked.
  const isFixed = shape.ocpus !== undefined;
  const threads = shape.isArm ? 1 : 2;
  const askedOcpus = asked.ocpus ?? (asked.vcpus === undefined ? undefined : asked.vcpus / threads);
  const ocpus = shape.ocpus ?? required(askedOcpus ?? kept?.ocpus, "shapeConfig.ocpus");
  const askedMemory = asked.memoryInGBs ?? (askedOcpus === undefined ? kept?.memoryInGBs : undefined);
  const memoryInGBs = (isFixed ? undefined : askedMemory) ?? ocpus * shape.memoryPerOcpu;
  demand(isFixed || (ocpus >= 1 && ocpus <= 64), "shapeConfig.ocpus must be between 1 and 64");
  demand(
    memoryInGBs >= ocpus && memoryInGBs <= 64 * ocpus,
    `Invalid ratio of memory in GB to OCPUs. Current ratio: ${memoryInGBs / ocpus}. Valid ratio range: 1 - 64`,
  );
  const baseline = asked.baselineOcpuUtilization ?? kept?.baselineOcpuUtilization ?? null;
  const shapeConfig: ShapeConfig = {
    ocpus,
    memoryInGBs,
    vcpus: threads * ocpus,
    baselineOcpuUtilization: isFixed || baseline === "BASELINE_1_1" ? null : baseline,
    ...hardware(ocpus),
    localVolumeSizeInGBs: asked.localVolumeSizeInGBs ?? kept?.localVolumeSizeInGBs ?? null,
    resourceManagement: asked.resourceManagement ?? kept?.resourceManagement ?? null,
  };
  return {
    shape: name,
    shapeConfig,
    platformConfig: platform(name, shape.platform, given.platformConfig, current?.platformConfig),
  };
}

function platform(
  shape: string,
  type: string | undefined,
  given: LaunchBody["platformConfig"],
  current?: Json | null,
): Json | null {
  if (given) required(given.type, "platformConfig.type");
  if (!type) return null;
  demand(!given || given.type === type, `platformConfig.type must be ${type} for shape ${shape}`);
  return {
    isSymmetricMultiThreadingEnabled: true,
    isSecureBootEnabled: false,
    isTrustedPlatformModuleEnabled: false,
    isMeasuredBootEnabled: false,
    isMemoryEncryptionEnabled: false,
    ...current,
    ...given,
    type,
  };
}
