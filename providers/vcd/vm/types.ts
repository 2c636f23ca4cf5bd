import type { Context, Current, ReadContext, Snapshot, TypesOf, UpdateContext } from "../../../kit";
import type { VcdClient } from "../client/client";
import type { Located } from "../client/vms";
import type { Xml } from "../client/xml";
import type { VmArgs, vmFields, vmOutputs } from "./fields";
import type { Source } from "./source-fields";
import type { PresentAttachment } from "./wire/disks";

export interface VmMemo {
  /** Where to look for proof that the VM is gone. */
  vapp: string;
  vdc: string;
  source: Source;
  /** The names of the attached independent disks that are on an IDE bus. */
  ide: string[] | undefined;
  /** Made, but not yet configured and started. */
  fresh: true | undefined;
  /** Stopped for an update, and not seen running since. */
  stopped: true | undefined;
  /** It has the metadata entry by which any later run knows that. */
  marked: true | undefined;
}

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
