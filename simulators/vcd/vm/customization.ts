import { demand } from "../errors";
import { type Customization, isWindows, type Vm } from "../model";
import type { Server } from "../server";
import type { Xml } from "../xml";

const MAX_SCRIPT = 49_000;

/** Replaces the section: whatever is left out falls back to its default. */
export function writeCustomization(server: Server, vm: Vm, section: Xml): void {
  const flag = (name: string): boolean => section.flag(name) ?? false;
  const text = (name: string): string | undefined => section.text(name) || undefined;
  const old = vm.customization;
  const ComputerName = text("ComputerName") ?? old.ComputerName;
  if (ComputerName !== old.ComputerName) {
    const fits = new RegExp(`^[A-Za-z0-9-]{1,${isWindows(vm) ? 15 : 63}}$`).test(ComputerName ?? "");
    demand(fits, `The computer name "${ComputerName}" is not valid.`);
  }
  if (!flag("Enabled") && server.has("ignore-customization")) {
    vm.customization = { ...old, Enabled: false, ComputerName };
    return;
  }
  const script = text("CustomizationScript");
  const next: Customization = {
    Enabled: flag("Enabled"),
    ChangeSid: flag("ChangeSid"),
    JoinDomainEnabled: flag("JoinDomainEnabled"),
    UseOrgSettings: flag("UseOrgSettings"),
    DomainName: text("DomainName"),
    DomainUserName: text("DomainUserName"),
    DomainUserPassword: text("DomainUserPassword"),
    MachineObjectOU: text("MachineObjectOU"),
    AdminPasswordEnabled: flag("AdminPasswordEnabled"),
    AdminPasswordAuto: flag("AdminPasswordEnabled") && flag("AdminPasswordAuto"),
    AdminPassword: flag("AdminPasswordEnabled") ? text("AdminPassword") : undefined,
    AdminAutoLogonEnabled: flag("AdminAutoLogonEnabled"),
    AdminAutoLogonCount: section.integer("AdminAutoLogonCount") ?? 0,
    ResetPasswordRequired: flag("ResetPasswordRequired"),
    CustomizationScript: server.has("trim-script") ? script?.trim() : script,
    ComputerName,
  };
  if (next.AdminPasswordAuto) {
    const unchanged = next.AdminPassword === undefined || next.AdminPassword === old.AdminPassword;
    demand(unchanged, "The administrator password must be empty when it is generated automatically.");
    next.AdminPassword = old.AdminPasswordAuto ? old.AdminPassword : undefined;
  } else if (next.AdminPasswordEnabled) {
    demand(next.AdminPassword, "The administrator password cannot be empty when it is enabled and not generated.");
  }
  const count = next.AdminAutoLogonCount;
  demand(
    next.AdminAutoLogonEnabled ? count >= 1 && count <= 100 : count === 0,
    "The auto logon count must be 1 to 100 when auto logon is enabled, and 0 otherwise.",
  );
  demand(
    !(next.Enabled && next.JoinDomainEnabled) || isWindows(vm),
    `Join Domain is not supported for OS type ${vm.osType}.`,
  );
  demand((script ?? "").length <= MAX_SCRIPT, `The customization script is longer than ${MAX_SCRIPT} characters.`);
  vm.customization = next;
}
