import { ApiError, demand, incorrectState, related } from "./errors";
import { isGone, type Machine, type PowerEvent, type WorkRequest } from "./model";
import { disconnect } from "./network";
import type { Server } from "./server";

const ACTIONS = new Map<string, [event: PowerEvent, from: string, via: string, to: string]>([
  ["START", ["start", "STOPPED", "STARTING", "RUNNING"]],
  ["STOP", ["hardStop", "RUNNING", "STOPPING", "STOPPED"]],
  ["SOFTSTOP", ["softStop", "RUNNING", "STOPPING", "STOPPED"]],
  ...["RESET", "SOFTRESET", "SENDDIAGNOSTICINTERRUPT", "DIAGNOSTICREBOOT", "REBOOTMIGRATE"].map(
    (name): [string, [PowerEvent, string, string, string]] => [name, ["reboot", "RUNNING", "STOPPING", "RUNNING"]],
  ),
]);

export function openRequest(server: Server, { instance }: Machine, operationType: string): WorkRequest {
  const request: WorkRequest = {
    id: server.newId("coreservicesworkrequest"),
    operationType,
    compartmentId: instance.compartmentId,
    instanceId: instance.id,
    status: "IN_PROGRESS",
    timeAccepted: server.now(),
    timeFinished: null,
  };
  server.workRequests.set(request.id, request);
  return request;
}

/** Starts background work on an instance, and cancels what was under way. */
export function begin(server: Server, machine: Machine, finish: () => void, request?: WorkRequest): void {
  if (machine.pending?.request) machine.pending.request.status = "CANCELED";
  machine.pending = { finish, request };
  server.later(machine.instance.id, () => finishPending(server, machine));
}

export function finishPending(server: Server, machine: Machine): void {
  const { pending } = machine;
  if (!pending) return;
  machine.pending = undefined;
  pending.finish();
  server.touch(machine.instance.id);
  const { request } = pending;
  if (request) Object.assign(request, { status: request.error ? "FAILED" : "SUCCEEDED", timeFinished: server.now() });
}

export function demandIdle({ instance, pending }: Machine): void {
  if (isGone(instance)) throw incorrectState(`Instance ${instance.id} is ${instance.lifecycleState}`);
  if (!pending) return;
  throw new ApiError(409, "Conflict", `instance ${instance.id} is currently being modified, try again later`);
}

export function act(server: Server, machine: Machine, action: string): void {
  const steps = ACTIONS.get(action.toUpperCase());
  demand(steps, `Invalid action ${action}`);
  demandIdle(machine);
  const [event, from, via, to] = steps;
  const { instance } = machine;
  if (instance.lifecycleState !== from)
    throw incorrectState(`Cannot ${action}: instance is ${instance.lifecycleState}`);
  server.lag(machine, instance);
  machine.power.push(event);
  instance.lifecycleState = via;
  begin(server, machine, () => Object.assign(instance, { lifecycleState: to }));
}

/** The VNIC and the boot volume stay where they were. */
export function move(server: Server, machine: Machine, compartmentId: string): WorkRequest {
  related(server.compartments.has(compartmentId) || undefined, `Compartment ${compartmentId}`);
  demandIdle(machine);
  const { instance } = machine;
  const { lifecycleState } = instance;
  const request = openRequest(server, machine, "ChangeInstanceCompartment");
  server.lag(machine, instance);
  instance.lifecycleState = "MOVING";
  begin(server, machine, () => Object.assign(instance, { compartmentId, lifecycleState }), request);
  return request;
}

export function terminate(server: Server, machine: Machine, preserveBootVolume: boolean, preserveData = true): void {
  const { instance } = machine;
  if (instance.lifecycleState === "TERMINATED") return;
  if (instance.lifecycleState === "TERMINATING") throw incorrectState(`Instance ${instance.id} is TERMINATING`);
  server.lag(machine, instance);
  instance.lifecycleState = "TERMINATING";
  begin(server, machine, () => {
    instance.lifecycleState = "TERMINATED";
    machine.attachment &&= "DETACHED";
    for (const vnic of [machine.vnic, ...machine.secondaryVnics]) disconnect(server, vnic);
    if (!preserveBootVolume) machine.bootVolume.lifecycleState = "TERMINATED";
    for (const { volume, isVolumeCreatedDuringLaunch } of machine.dataVolumes) {
      if (isVolumeCreatedDuringLaunch && !preserveData) volume.lifecycleState = "TERMINATED";
    }
    if (server.dialects.has("terminated-purged")) server.machines.delete(instance.id);
  });
}
