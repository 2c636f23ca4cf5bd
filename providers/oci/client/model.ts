import type { ValueMap } from "../../../kit";

export type OciObject = ValueMap & { id: string; compartmentId: string; lifecycleState: string };

export const isGone = ({ lifecycleState }: Pick<OciObject, "lifecycleState">): boolean =>
  ["TERMINATING", "TERMINATED"].includes(lifecycleState);

export type Instance = OciObject & { availabilityDomain: string };

/** Whether an instance's state lasts until someone acts. */
export const isAtRest = (state: string): boolean => ["RUNNING", "STOPPED"].includes(state);

export type Vnic = OciObject & { isPrimary?: boolean | null; privateIp?: string | null; publicIp?: string | null };

export type Volume = OciObject & { displayName?: string | null };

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

export const isDetached = ({ lifecycleState }: Attachment): boolean => lifecycleState === "DETACHED";

export interface PrivateIp {
  readonly id: string;
  readonly ipAddress: string;
  readonly compartmentId?: string;
  readonly vnicId?: string | null;
  readonly hostnameLabel?: string | null;
}

export type BootVolume = Volume & { sizeInGBs?: number | null; vpusPerGB?: number | null; kmsKeyId?: string | null };

export interface Reply<T> {
  /** Undefined if the reply has no body. */
  body: T;
  text: string;
  etag: string | undefined;
  workRequestId: string | undefined;
}
