export type Json = Record<string, unknown>;
export type DefinedTags = Record<string, Record<string, string>>;

export interface Tagged {
  freeformTags: Record<string, string>;
  definedTags: DefinedTags;
}

interface Placed extends Tagged {
  id: string;
  compartmentId: string;
  availabilityDomain: string;
  displayName: string;
  lifecycleState: string;
  timeCreated: string;
}

export interface Plugin {
  name: string;
  desiredState: string;
}

export interface ShapeConfig extends Json {
  ocpus: number;
  memoryInGBs: number;
  baselineOcpuUtilization: string | null;
}

/** An instance as public OCI answers it. */
export interface Instance extends Placed, Json {
  faultDomain: string;
  shape: string;
  shapeConfig: ShapeConfig;
  imageId: string;
  sourceDetails: Json;
  metadata: Record<string, string>;
  extendedMetadata: Json;
  securityAttributes: Json;
  securityAttributesState: string;
  agentConfig: Json & { pluginsConfig: Plugin[] | null };
  availabilityConfig: Json;
  instanceOptions: Json;
  launchOptions: Json;
  platformConfig: Json | null;
  licensingConfigs: Json[] | null;
  capacityReservationId: string | null;
  dedicatedVmHostId: string | null;
}

export interface Vnic extends Placed {
  isPrimary: boolean;
  subnetId: string | null;
  vlanId: string | null;
  privateIp: string;
  publicIp: string | null;
  hostnameLabel?: string;
  nsgIds: string[];
  skipSourceDestCheck: boolean;
  macAddress: string;
  ipv6Addresses: string[];
  routeTableId: string | null;
  securityAttributes: Json;
}

export interface Volume extends Placed, Json {
  sizeInGBs: number;
  sizeInMBs: number;
  vpusPerGB: number;
  kmsKeyId: string | null;
  isHydrated: boolean;
}

export interface BootVolume extends Volume {
  imageId: string;
}

export interface DataAttachment {
  volume: Volume;
  isShareable: boolean;
  isVolumeCreatedDuringLaunch: boolean;
}

export interface PublicIp extends Json {
  id: string;
  compartmentId: string;
  ipAddress: string;
  lifetime: string;
  lifecycleState: string;
  privateIpId: string | null;
  timeCreated: string;
}

export interface SecurityGroup extends Json {
  id: string;
  compartmentId: string;
  vcnId: string;
  lifecycleState: string;
}

export interface WorkRequest {
  id: string;
  operationType: string;
  compartmentId: string;
  instanceId: string;
  status: string;
  timeAccepted: string;
  timeFinished: string | null;
  error?: string;
}

/** `reboot` stands for any restart that the server makes, for an update or for an action. */
export type PowerEvent = "start" | "softStop" | "hardStop" | "reboot";

/** An instance with all that hangs on it. */
export interface Machine {
  instance: Instance;
  vnic: Vnic;
  secondaryVnics: Vnic[];
  /** Undefined while the primary VNIC's attachment is not listed yet. */
  attachment: string | undefined;
  bootVolume: BootVolume;
  formerVolumes: BootVolume[];
  dataVolumes: DataAttachment[];
  power: PowerEvent[];
  launchBody: Json;
  computeClusterId: string | undefined;
  /** Work under way, which keeps other writes out. */
  pending?: { finish: () => void; request: WorkRequest | undefined };
  /** What a lagging list still shows: null for nothing. */
  listed?: Instance | null;
}

export const isGone = ({ lifecycleState }: { lifecycleState: string }): boolean =>
  lifecycleState === "TERMINATING" || lifecycleState === "TERMINATED";
