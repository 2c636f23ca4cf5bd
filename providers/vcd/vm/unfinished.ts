// How a read learns that an earlier run left a VM half done.

import { type Value, valueAt } from "../../../kit";
import { type MetadataEntry, START_MARK } from "./guest-fields";
import { capabilityFields, specFields } from "./hardware-fields";
import type { VmMemo, VmRead } from "./types";

const restarting = Object.entries({ ...specFields, ...capabilityFields }).filter(([, { options }]) => options.onChange);

/** The power, and what an update stops a VM for. Of a list, the parts of each member that tell. */
const SIGNS: Readonly<Record<string, readonly string[]>> = {
  status: [],
  ...Object.fromEntries(restarting.map(([field]) => [field, []])),
  exposeHardwareVirtualization: [],
  "bootOptions.efiSecureBoot": [],
  networks: ["mac", "adapterType"],
  internalDisks: ["diskId", "sizeInMb"],
  disks: ["busNumber", "unitNumber"],
};

function signOf(value: Value | undefined, parts: readonly string[]): string {
  const members = Array.isArray(value) ? value.map((item) => parts.map((part) => valueAt(item, part)).join()) : [value];
  return members.sort().join(" ").toLowerCase();
}

/** Looking for the mark takes a request, so a refresh does it only for a VM that is not as the state has it. */
export function mayBeMarked({ previous, shared, memo }: VmRead, live: object): boolean {
  if (memo.marked) return true;
  if (!previous || !shared) return previous !== undefined;
  return Object.entries(SIGNS).some(([path, parts]) => {
    const stored = valueAt(previous.outputs, path);
    return stored !== undefined && signOf(stored, parts) !== signOf(valueAt(live as Value, path), parts);
  });
}

/** @param metadata if it has been read */
export function recordMark({ id, memo }: VmRead, metadata: MetadataEntry[] | undefined, isRunning: boolean): void {
  if (metadata) memo.marked = metadata.some(({ key, value }) => key === START_MARK && value === id) || undefined;
  memo.stopped = isRunning ? undefined : (memo.stopped ?? memo.marked);
}

export function whyUnfinished({ fresh, stopped, marked }: Partial<VmMemo>): string | undefined {
  if (fresh) return "The VM has been made, but not yet configured.";
  if (stopped) return "The VM was stopped for an update, and has not been started again.";
  return marked && `An interrupted update left the metadata entry ${START_MARK} on the VM.`;
}
