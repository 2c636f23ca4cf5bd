import { child, type HttpResponse, ifReadable, parseJson, type ValueMap } from "../../../kit";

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
  /** The id of `privateIp`, which is not in the reply. */
  addressId?: string;
  publicIp?: string | null;
  ipv6Addresses?: string[] | null;
};

export type Volume = OciObject;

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

/** The states of an instance that last until someone acts. */
export const AT_REST = ["RUNNING", "STOPPED"];

export const isDetached = ({ lifecycleState }: Attachment): boolean => lifecycleState === "DETACHED";

/** The objects in a reply. Others' numbers in `extendedMetadata` must go back digit for digit. */
export function bodyOf<T>(response: HttpResponse): T {
  const body = response.json<T>();
  const exact = /"extendedMetadata"\s*:\s*\{\s*"/.test(response.text) && ifReadable(() => parseJson(response.text));
  for (const [index, row] of (exact ? [exact].flat() : []).entries())
    Object.assign(Object(Array.isArray(body) ? body[index] : body), {
      extendedMetadata: child(row, "extendedMetadata"),
    });
  return body;
}
