import { Deadline, mayHaveActed, SteadyError, withDeadline } from "../../../kit";
import type { Content, Write } from "../client/client";
import { Entity } from "../client/entity";
import { vmPath } from "../client/ids";
import type { Vdc } from "../client/lookups";
import { codeOf, isForbidden, meansBusy, unlessForbidden } from "../client/replies";
import { atRest, isBusy } from "../client/tasks";
import { type Known, type Located, readVm } from "../client/vms";
import { element, leaf, type Xml } from "../client/xml";
import type { Disk } from "./disk-fields";
import type { VmArgs } from "./fields";
import { START_MARK } from "./guest-fields";
import { metadataBody } from "./metadata-xml";
import { POWERED_ON, SUSPENDED } from "./restarts";
import { rightsFor } from "./rights";
import type { References, VmContext, VmRaw, VmUpdate } from "./types";

type Body = Write["body"];
type MachineContext = Pick<VmContext, "client" | "memo" | "warn">;

/** What tidying up gets when the failure before it has used up the operation's time. */
const AFTER_FAILURE_MS = 5 * 60_000;

export const afterFailure = <T>(work: () => Promise<T>): Promise<T> =>
  withDeadline(new Deadline(AFTER_FAILURE_MS), work);

export const isRunning = ({ attrs }: Xml): boolean => Number(attrs.status) === POWERED_ON;
export const isUndeployed = ({ attrs }: Xml): boolean => attrs.deployed !== "true";

export function readAtRest({ client, memo }: MachineContext, id: string, known?: Known): Promise<Located | undefined> {
  const read = () => readVm(client, id, { vappId: memo.vapp, vdcId: memo.vdc, shared: false, known });
  return atRest("VM", read, ({ vm }) => vm);
}

/** Writes to one VM, in turn with all other writes to its vApp. */
export class Machine extends Entity {
  constructor(
    private readonly context: MachineContext,
    readonly id: string,
    vappId: string,
    private readonly document: Xml,
  ) {
    super(context.client, vmPath(id), vappId, rightsFor);
  }

  /**
   * A body that is built from a read just before each attempt. A new VM has only just had one.
   * @param first what that read gave when the update began
   */
  merged<T>(read: () => Promise<T>, first: T | undefined, build: (live: T) => Content): Body {
    const justRead = this.context.memo.fresh && !this.isWritten ? first : undefined;
    return async (hasWaited) => build((hasWaited ? undefined : justRead) ?? (await read()));
  }

  /** The same, from the VM's own document. */
  mergedIntoVm(build: (vm: Xml) => Xml): Body {
    return this.merged(() => this.read(), this.document, build);
  }

  /** @param first the section as it was when the update began */
  override replace(path: string, build: (live: Xml) => Xml, first?: Xml): Promise<void> {
    const body = this.merged(() => this.read(path), first, build);
    return this.write("PUT", path, path.replaceAll("/", ""), body);
  }

  /** Records on the server that the VM is to run again, for whichever run comes after a killed one. */
  async mark(): Promise<void> {
    const { memo, warn } = this.context;
    const wasMarked = memo.marked;
    memo.marked = true;
    const body = metadataBody([{ key: START_MARK, value: this.id }]);
    if (await unlessForbidden(this.write("POST", "/metadata", "metadata", body).then(() => true))) return;
    memo.marked = wasMarked;
    warn("This user may not write the VM's metadata, so if this run is killed, the next cannot know to start the VM.");
  }

  async unmark(): Promise<void> {
    const { memo } = this.context;
    // The server answers 403 for an entry that has gone already.
    if (memo.marked) await unlessForbidden(this.write("DELETE", `/metadata/${START_MARK}`));
    memo.marked = undefined;
  }

  /** Undeploys the VM. A running guest is asked to shut down, unless `isAbrupt`. */
  async stop(isAbrupt: boolean): Promise<void> {
    const { deployed, status } = (this.isWritten ? await this.read() : this.document).attrs;
    if (deployed !== "true") return;
    const isSuspended = Number(status) === SUSPENDED;
    const asksGuest = !isAbrupt && (Number(status) === POWERED_ON || isSuspended);
    if (asksGuest && isSuspended) await this.start();
    const body = element("UndeployVAppParams", {}, [leaf("UndeployPowerAction", asksGuest ? "shutdown" : "powerOff")]);
    try {
      await this.reach(isUndeployed, this.write("POST", "/action/undeploy", "undeployVAppParams", body));
    } catch (error) {
      if (asksGuest && error instanceof SteadyError && !isForbidden(error) && !meansBusy(codeOf(error)))
        error.message +=
          "\nIf the guest cannot shut down, as without VMware Tools, `forcePowerOff: true` cuts its power.";
      throw error;
    }
  }

  start(customizes = false): Promise<void> {
    if (!customizes) return this.reach(isRunning, this.write("POST", "/power/action/powerOn"));
    const body = element("DeployVAppParams", { powerOn: true, forceCustomization: true });
    // Someone else's start would not have customized it.
    const isOurs = (vm: Xml, refusal: unknown): boolean => isRunning(vm) && mayHaveActed(refusal);
    return this.reach(isOurs, this.write("POST", "/action/deploy", "deployVAppParams", body));
  }

  /** After a failure: starts the VM if it is not running, and says so if that fails too. */
  async startAfterFailure(): Promise<void> {
    const { context } = this;
    try {
      await afterFailure(async () => {
        // A shutdown that was given up on may still be under way, and then the mark must outlast it.
        const vm = (await readAtRest(context, this.id))?.vm;
        if (!vm || (isBusy(vm) && isRunning(vm))) return;
        if (!isRunning(vm)) await this.start();
        // The next read finds a mark that stays.
        await this.unmark().catch(() => undefined);
      });
    } catch (error) {
      context.warn(`The VM was stopped for this update, and could not be started again: ${(error as Error).message}`);
    }
  }
}

/** One update, with everything looked up. */
export interface Job {
  readonly context: VmUpdate;
  readonly machine: Machine;
  readonly vdc: Vdc;
  readonly raw: VmRaw;
  readonly live: Partial<VmArgs>;
  readonly changed: Partial<VmArgs>;
  /** The internal disks to delete. */
  readonly dropped: readonly Disk[];
  readonly references: References;
  /** Whether the update needs the VM off for a reason that the preview could not see. */
  readonly isCold: boolean;
}
