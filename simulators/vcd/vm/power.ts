import { randomBytes } from "node:crypto";
import { demand, HalfApplied } from "../errors";
import { STATUS, type Vm } from "../model";
import type { Server } from "../server";
import { Addresses } from "./addresses";
import { networksFor } from "./nics";

const DHCP_DELAY_MS = 100;

export function powerOn(vm: Vm, forceCustomization = false): void {
  demand(vm.status !== STATUS.failed, `The VM "${vm.name}" was not created successfully.`);
  demand(
    vm.status !== STATUS.on,
    `The requested operation could not be executed since VM "${vm.name}" is already running.`,
  );
  if (forceCustomization) demandOff(vm, "Guest customization");
  const settings = vm.customization;
  const customizes = settings.Enabled && (forceCustomization || vm.history.starts === 0);
  if (customizes && settings.AdminPasswordAuto) settings.AdminPassword ??= `gen-${randomBytes(6).toString("hex")}`;
  vm.status = STATUS.on;
  vm.deployed = true;
  vm.bootOptions.EnterBIOSSetup = false;
  vm.history.starts++;
  if (forceCustomization) vm.history.forcedCustomizations++;
}

/** Two VMs can be given one MAC address, but only one of them can run. */
export function demandOwnMacs(server: Server, vm: Vm): void {
  const macsOf = ({ nics }: Vm): string[] => nics.map(({ mac }) => mac.toLowerCase());
  const taken = new Set(server.vms.filter(({ id, deployed }) => deployed && id !== vm.id).flatMap(macsOf));
  for (const mac of macsOf(vm)) demand(!taken.has(mac), `The MAC address ${mac} is already in use.`);
}

/** Stops the guest, and leaves the VM deployed. */
export function stop(vm: Vm, graceful: boolean): void {
  demand(vm.deployed, `The requested operation could not be executed since VM "${vm.name}" is not running.`);
  if (vm.status === STATUS.on) {
    if (graceful && vm.onShutdown !== "stop")
      throw new HalfApplied("The guest operating system did not shut down in time.");
    vm.history[graceful ? "shutdowns" : "powerOffs"]++;
  }
  vm.status = STATUS.offButDeployed;
  for (const nic of vm.nics) if (nic.mode === "DHCP") nic.ip = undefined;
}

export function undeploy(vm: Vm, action = "powerOff"): void {
  demand(["powerOff", "shutdown", "force", "default"].includes(action), `Invalid undeploy power action "${action}".`);
  stop(vm, action === "shutdown");
  vm.status = STATUS.off;
  vm.deployed = false;
}

export function demandOff(vm: Vm, what: string): void {
  demand(!vm.deployed, `${what} cannot be changed while VM "${vm.name}" is running. Stop the VM and try again.`);
}

/** A running guest reports its DHCP addresses a little after it is started or given a NIC. */
export function awaitLeases(server: Server, vm: Vm): void {
  const report = (): void => {
    if (vm.status !== STATUS.on) return;
    for (const nic of vm.nics.filter(({ mode, connected, ip }) => mode === "DHCP" && connected && !ip)) {
      const network = networksFor(server, vm).find(({ name }) => name === nic.network);
      if (network) nic.ip = new Addresses(server, vm, network).fresh("ipv4", "dhcp");
    }
  };
  server.scheduler.later(report, { key: `dhcp ${vm.id}`, delay: DHCP_DELAY_MS });
}
