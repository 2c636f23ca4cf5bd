import { SteadyError } from "../../../core/errors";
import { Deadline, poll } from "../../../core/http/deadline";
import { hasStatus } from "../../../core/http/status";
import type { Context } from "../../../core/lifecycle/api";
import { vmPath } from "../client/ids";
import { element, leaf, type Xml } from "../client/xml";
import { readAtRest } from "./at-rest";
import type { VmTypes } from "./definition";
import { POWERED_ON, SUSPENDED } from "./restarts";
import { readNics } from "./wire/nics";

/** What a start gets when the failed update before it has used up the operation's time. */
const RESCUE_MS = 5 * 60_000;

const isRunning = ({ attrs }: Xml): boolean => Number(attrs.status) === POWERED_ON;
const isUndeployed = ({ attrs }: Xml): boolean => attrs.deployed !== "true";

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

  /** The server refuses a power state that the VM already has, as when someone else was first. */
  private async reach(isReached: (vm: Xml) => boolean, writing: Promise<void>): Promise<void> {
    try {
      await writing;
    } catch (error) {
      const isRefusal = hasStatus(error, 400, 409);
      if (!isRefusal || !(await this.current().then(isReached, () => false))) throw error;
    }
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
      await this.reach(isUndeployed, this.write("POST", "/action/undeploy", "undeployVAppParams", body));
    } catch (error) {
      if (asksGuest && error instanceof SteadyError)
        error.message +=
          "\nIf the guest cannot shut down, as without VMware Tools, `forcePowerOff: true` cuts its power.";
      throw error;
    }
  }

  start(customizes = false): Promise<void> {
    if (!customizes) return this.reach(isRunning, this.write("POST", "/power/action/powerOn"));
    const body = element("DeployVAppParams", { powerOn: true, forceCustomization: true });
    return this.write("POST", "/action/deploy", "deployVAppParams", body);
  }

  /** After a failure: starts the VM if it is not running, and says so if that fails too. */
  async rescue(): Promise<void> {
    const context = { ...this.context, deadline: new Deadline(RESCUE_MS) };
    try {
      // A shutdown that was given up on may still be under way.
      const vm = (await readAtRest(context, this.id))?.vm;
      if (vm && !isRunning(vm)) await new Machine(context, this.id, this.vappId, vm).start();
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
