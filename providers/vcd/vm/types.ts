import type { Context, Current, ReadContext, Snapshot, TypesOf, UpdateContext } from "../../../kit";
import type { VcdClient } from "../client/client";
import type { Policy, Vdc } from "../client/lookups";
import type { Located, Vapp } from "../client/vms";
import type { Xml } from "../client/xml";
import type { Attachment } from "./disk-fields";
import type { VmArgs, vmFields, vmOutputs } from "./fields";
import type { policyFields } from "./hardware-fields";
import type { Source } from "./source-fields";

export interface VmMemo {
  /** Where to look for proof that the VM is gone. */
  vapp: string;
  vdc: string;
  source: Source;
  /** The names of the attached independent disks that are on an IDE bus. */
  ide: string[] | undefined;
  /** The ids of the disks that came with its template, or with the VM that it is a copy of. */
  templateDisks: string[] | undefined;
  /** Made, but not yet configured and started. */
  fresh: true | undefined;
  /** Stopped for an update, and not seen running since. */
  stopped: true | undefined;
  /** It has the metadata entry by which any later run knows that. */
  marked: true | undefined;
}

export type PresentAttachment = Attachment & { readonly href: string; readonly isIde: boolean };

export interface VmRaw extends Located {
  readonly attachments: readonly PresentAttachment[];
  /** Its guest properties, if they were needed. */
  readonly products?: Xml | undefined;
}

export type VmTypes = TypesOf<VcdClient, typeof vmFields, typeof vmOutputs, VmMemo, VmRaw>;
export type VmContext = Context<VmTypes>;
export type VmRead = ReadContext<VmTypes>;
export type VmUpdate = UpdateContext<VmTypes>;
export type VmValues = Snapshot<VmTypes>["values"];

/** The live values, as the arguments that would declare them. */
export const liveOf = ({ values }: Current<VmTypes>): Partial<VmArgs> => values as Partial<VmArgs>;

export type PolicyField = keyof typeof policyFields;

/** By argument: the href of the policy to assign, or `null` for none. */
export type PolicyChanges = Partial<Record<PolicyField, string | null>>;

/** How one server takes a disk. */
export interface DiskTerms {
  profileHref(name: string): string;
  /** From API 37.0 a disk has an `IopsAllocation`, and before that a plain `iops`. */
  readonly hasIopsAllocation: boolean;
}

export interface Policies {
  readonly policies: PolicyChanges;
  /** The sizing policy that is to be assigned. */
  readonly sizing: Policy | undefined;
}

export interface References extends Policies {
  readonly storageProfile: string | undefined;
  readonly diskTerms: DiskTerms;
}

export interface Site {
  readonly vdc: Vdc;
  /** Absent before a standalone VM is made. */
  readonly vapp: Vapp | undefined;
}

export interface Place extends Site {
  /** The VM or the template's VM, if it shows its disks. */
  readonly vm: Xml | undefined;
}
