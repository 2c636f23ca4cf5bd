// VMs that a change to something else has to stop for a while: to their vApp's networks, or to a disk of theirs.

import { urnOf } from "../client/ids";
import { unlessForbidden } from "../client/replies";
import type { Xml } from "../client/xml";
import { START_MARK } from "./guest-fields";
import { afterFailure, isUndeployed, Machine } from "./machine";
import { readMetadata } from "./metadata-xml";
import { POWERED_ON, SUSPENDED } from "./restarts";
import type { VmContext, VmMemo } from "./types";

type Context = Pick<VmContext, "client" | "warn">;

export const hasGuest = ({ attrs }: Xml): boolean => [POWERED_ON, SUSPENDED].includes(Number(attrs.status));

export class AffectedVm {
  readonly machine: Machine;
  private readonly memo: Partial<VmMemo>;

  constructor(
    context: Context,
    vappId: string,
    readonly vm: Xml,
  ) {
    this.memo = { vapp: vappId };
    this.machine = new Machine({ ...context, memo: this.memo }, urnOf("vm", vm.attrs.href), vappId, vm);
  }

  /** Stops it, with the mark by which any later run knows to start it. */
  async stop(isAbrupt: boolean): Promise<void> {
    if (hasGuest(this.vm)) {
      this.memo.stopped = true;
      await this.machine.mark();
    }
    if (!isUndeployed(this.vm)) await this.machine.stop(isAbrupt);
  }

  /** Starts it if this run has stopped it, or a killed one. */
  async restart(): Promise<void> {
    const { machine, memo } = this;
    if (!memo.stopped) {
      const entries = await unlessForbidden(machine.read("/metadata").then(readMetadata));
      memo.marked = entries?.some(({ key, value }) => key === START_MARK && value === machine.id) || undefined;
    }
    if (!memo.stopped && !memo.marked) return;
    await machine.start();
    await machine.unmark();
  }
}

/** Starts them all, even if one fails. */
export async function restartAll(affected: readonly AffectedVm[]): Promise<void> {
  const failures: unknown[] = [];
  for (const one of affected) await one.restart().catch((error: unknown) => failures.push(error));
  if (failures.length > 0) throw failures[0];
}

/** After a failure, which a second one must not hide. */
export const restoreAfterFailure = ({ warn }: Context, work: () => Promise<void>): Promise<void> =>
  afterFailure(work).catch(({ message }: Error) =>
    warn(
      `VMs were stopped for this change, and could not all be put back. The next \`pulumi up --refresh\` does that: ${message}`,
    ),
  );
