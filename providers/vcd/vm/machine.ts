import { SteadyError } from "../../../core/errors";
import { Deadline, poll } from "../../../core/http/deadline";
import type { Context } from "../../../core/lifecycle/api";
import { vmPath } from "../client/ids";
import { childrenOf, element, leaf, type Xml } from "../client/xml";
import type { VmTypes } from "./definition";
import { POWERED_ON, SUSPENDED } from "./restarts";
import { readNics } from "./wire/nics";

/** What a start gets when the failed update before it has used up the operation's time. */
const RESCUE_MS = 5 * 60_000;
const WAITING: readonly unknown[] = ["queued", "preRunning", "running"];

/** Writes to one VM, in turn with all other writes to its vApp. */
export class Machine {
  private document: Xml | undefined;

  constructor(
    private readonly context: Context<VmTypes>,
    readonly id: string,
    private readonly vappId: string,
    document: Xml,
  ) {
    this.document = document;
  }

  /** The VM as the last write left it. */
  async current(): Promise<Xml> {
    this.document ??= await this.context.client.get(vmPath(this.id));
    return this.document;
  }

  async write(method: string, subpath: string, type?: string, body?: Xml): Promise<void> {
    this.document = undefined;
    const href = vmPath(this.id) + subpath;
    await this.context.client.act({ method, href, type, body, lock: this.vappId }, this.context);
  }

  /** Undeploys the VM. A running guest is asked to shut down, unless `isAbrupt`. */
  async stop(isAbrupt: boolean): Promise<void> {
    const { deployed, status } = (await this.current()).attrs;
    if (deployed !== "true") return;
    const isSuspended = Number(status) === SUSPENDED;
    const asksGuest = !isAbrupt && (Number(status) === POWERED_ON || isSuspended);
    if (asksGuest && isSuspended) await this.start();
    const body = element("UndeployVAppParams", {}, [leaf("UndeployPowerAction", asksGuest ? "shutdown" : "powerOff")]);
    try {
      await this.write("POST", "/action/undeploy", "undeployVAppParams", body);
    } catch (error) {
      if (asksGuest && error instanceof SteadyError)
        error.message +=
          "\nIf the guest cannot shut down, as without VMware Tools, `forcePowerOff: true` cuts its power.";
      throw error;
    }
  }

  start(customizes = false): Promise<void> {
    if (!customizes) return this.write("POST", "/power/action/powerOn");
    const body = element("DeployVAppParams", { powerOn: true, forceCustomization: true });
    return this.write("POST", "/action/deploy", "deployVAppParams", body);
  }

  /** After a failure: starts the VM if it is not running, and says so if that fails too. */
  async rescue(): Promise<void> {
    const context = { ...this.context, deadline: new Deadline(RESCUE_MS) };
    // A shutdown that was given up on may still be under way.
    const atRest = async (): Promise<Xml | undefined> => {
      const vm = await context.client.get(vmPath(this.id));
      return childrenOf(vm, "Tasks", "Task").some(({ attrs }) => WAITING.includes(attrs.status)) ? undefined : vm;
    };
    try {
      const vm = await poll(atRest, { deadline: context.deadline, timedOut: () => "A task on it is still running." });
      if (Number(vm.attrs.status) !== POWERED_ON) await new Machine(context, this.id, this.vappId, vm).start();
    } catch (error) {
      context.warn(`The VM was stopped for this update, and could not be started again: ${(error as Error).message}`);
    }
  }

  async awaitDhcp(seconds: number): Promise<void> {
    const { client, progress, warn } = this.context;
    const deadline = new Deadline(seconds * 1000);
    const probe = async (): Promise<boolean | undefined> => {
      const nics = readNics(await client.get(vmPath(this.id)));
      if (nics.every((nic) => nic.ipAllocationMode !== "DHCP" || !nic.connected || nic.ip)) return true;
      progress("Waiting for the guest to report its DHCP address");
      return deadline.expired ? false : undefined;
    };
    const timedOut = (): string => `No DHCP address was reported within ${seconds} s.`;
    if (!(await poll(probe, { deadline, timedOut }))) warn(`${timedOut()} A refresh picks it up later.`);
  }
}
