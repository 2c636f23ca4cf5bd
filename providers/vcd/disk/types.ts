import type { TypesOf, UpdateContext } from "../../../kit";
import type { VcdClient } from "../client/client";
import type { Xml } from "../client/xml";
import type { diskOutputs, independentDiskFields } from "./fields";

/** Where a disk is attached. */
export interface Slot {
  readonly vm: string;
  readonly busNumber: number | undefined;
  readonly unitNumber: number | undefined;
}

export interface DiskRaw {
  readonly body: Xml;
  /** The ids of the VMs that have it. */
  readonly holders: readonly string[];
  /** Where an interrupted update has yet to attach it again. */
  readonly owed: readonly Slot[] | undefined;
}

/** The memo says where to look for proof that the disk is gone. */
export type DiskTypes = TypesOf<VcdClient, typeof independentDiskFields, typeof diskOutputs, { vdc: string }, DiskRaw>;
export type DiskUpdate = UpdateContext<DiskTypes>;
