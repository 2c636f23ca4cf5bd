import type { Deadline } from "../../../core/http/deadline";
import type { ValueMap } from "../../../core/values/value";

export type OciObject = ValueMap & { id: string; compartmentId: string; lifecycleState: string };

export const isGone = ({ lifecycleState }: Pick<OciObject, "lifecycleState">): boolean =>
  ["TERMINATING", "TERMINATED"].includes(lifecycleState);

export type Instance = OciObject & { availabilityDomain: string };

/** Whether an instance's state lasts until someone acts. */
export const isAtRest = (state: string): boolean => ["RUNNING", "STOPPED"].includes(state);

export type Vnic = OciObject & { isPrimary?: boolean | null; privateIp?: string | null; publicIp?: string | null };

export type BootVolume = OciObject & { sizeInGBs?: number | null; vpusPerGB?: number | null; kmsKeyId?: string | null };

export interface Reply<T> {
  /** Undefined if the reply has no body. */
  body: T;
  text: string;
  etag: string | undefined;
  workRequestId: string | undefined;
}

export interface Wait {
  deadline: Deadline;
  progress(message: string): void;
}
