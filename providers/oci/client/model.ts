import type { ValueMap } from "../../../kit";

export type OciObject = ValueMap & {
  id: string;
  compartmentId: string;
  availabilityDomain: string;
  lifecycleState: string;
  displayName?: string | null;
  /** From the header of a read by id. */
  etag?: string;
};

export type Instance = OciObject & {
  timeCreated: string;
  /** A shared list served it, which saved a request. */
  isListed?: true;
};

export type Vnic = OciObject & {
  isPrimary?: boolean | null;
  privateIp?: string | null;
  publicIp?: string | null;
  ipv6Addresses?: string[] | null;
};

export type Volume = OciObject & {
  sizeInGBs?: number | null;
  vpusPerGB?: number | null;
  kmsKeyId?: string | null;
};

export interface Attachment {
  readonly instanceId: string;
  readonly lifecycleState: string;
  readonly timeCreated: string;
}

export type DataAttachment = Attachment & {
  readonly volumeId: string;
  readonly isShareable?: boolean | null;
  readonly isVolumeCreatedDuringLaunch?: boolean | null;
};

export interface PrivateIp {
  readonly id: string;
  readonly ipAddress: string;
  readonly compartmentId?: string;
  readonly vnicId?: string | null;
  readonly hostnameLabel?: string | null;
}

export const isGone = ({ lifecycleState }: OciObject): boolean =>
  ["TERMINATING", "TERMINATED"].includes(lifecycleState);

/** Whether an instance's state lasts until someone acts. */
export const isAtRest = (state: string): boolean => ["RUNNING", "STOPPED"].includes(state);

export const isDetached = ({ lifecycleState }: Attachment): boolean => lifecycleState === "DETACHED";
