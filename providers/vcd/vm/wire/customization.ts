import { type Reported, UNREPORTED } from "../../../../kit";
import { textOf, type Xml } from "../../client/xml";
import type { Customization } from "../guest-fields";
import { flagOf, inOrder, numberOf, section } from "./section";

export function readCustomization(live: Xml | undefined): Reported<Customization> {
  const flag = (name: string): boolean => flagOf(live, name) ?? false;
  const text = (name: string): string => textOf(live, name) ?? "";
  return {
    enabled: flag("Enabled"),
    changeSid: flag("ChangeSid"),
    allowLocalAdminPassword: flag("AdminPasswordEnabled"),
    autoGeneratePassword: flag("AdminPasswordAuto"),
    // The user's rights may hide a password. Only the flags can prove that the declared one is not in force.
    adminPassword:
      text("AdminPassword") || (flag("AdminPasswordEnabled") && !flag("AdminPasswordAuto") ? UNREPORTED : undefined),
    mustChangePasswordOnFirstLogin: flag("ResetPasswordRequired"),
    numberOfAutoLogons: flag("AdminAutoLogonEnabled") ? (numberOf(live, "AdminAutoLogonCount") ?? 0) : 0,
    joinDomain: flag("JoinDomainEnabled"),
    joinOrgDomain: flag("UseOrgSettings"),
    joinDomainName: textOf(live, "DomainName"),
    joinDomainUser: textOf(live, "DomainUserName"),
    joinDomainPassword: text("DomainUserPassword") || UNREPORTED,
    joinDomainAccountOu: textOf(live, "MachineObjectOU"),
    initscript: textOf(live, "CustomizationScript"),
  };
}

/** The passwords that are in force after these changes, and that the section does not show. */
export function hiddenPasswords(live: Xml, changes: Customization): ("adminPassword" | "joinDomainPassword")[] {
  const before = readCustomization(live) as Customization;
  const after = { ...before, ...changes };
  const joins = before.joinDomainUser && after.joinDomain && !after.joinOrgDomain;
  const isSet = after.allowLocalAdminPassword && !after.autoGeneratePassword;
  return [
    ...(isSet && before.adminPassword === UNREPORTED ? (["adminPassword"] as const) : []),
    ...(joins && before.joinDomain && before.joinDomainPassword === UNREPORTED
      ? (["joinDomainPassword"] as const)
      : []),
  ];
}

/** The three password settings hold only in some combinations, so what is asked of one decides the undeclared others. */
function passwordElements(
  live: Xml | undefined,
  changes: Customization,
): Record<string, string | boolean | null | undefined> {
  const { adminPassword, autoGeneratePassword, allowLocalAdminPassword } = changes;
  const wasAutomatic = flagOf(live, "AdminPasswordAuto") === true;
  const leavesNone = wasAutomatic && autoGeneratePassword === false && !textOf(live, "AdminPassword");
  const implied = adminPassword || autoGeneratePassword ? true : leavesNone ? false : undefined;
  const isAllowed = allowLocalAdminPassword ?? implied ?? flagOf(live, "AdminPasswordEnabled") ?? false;
  const isAutomatic = isAllowed && (autoGeneratePassword ?? (adminPassword ? false : wasAutomatic));
  return {
    AdminPasswordEnabled: isAllowed,
    AdminPasswordAuto: isAutomatic,
    AdminPassword: !isAllowed || (isAutomatic && !wasAutomatic) ? null : adminPassword,
  };
}

export function customizationSection(live: Xml | undefined, changes: Customization, computerName?: string): Xml {
  const logons = changes.numberOfAutoLogons;
  const values = {
    Enabled: changes.enabled,
    ChangeSid: changes.changeSid,
    JoinDomainEnabled: changes.joinDomain,
    UseOrgSettings: changes.joinOrgDomain,
    DomainName: changes.joinDomainName,
    DomainUserName: changes.joinDomainUser,
    DomainUserPassword: changes.joinDomainPassword,
    MachineObjectOU: changes.joinDomainAccountOu,
    ...passwordElements(live, changes),
    AdminAutoLogonEnabled: logons === undefined ? undefined : logons > 0,
    AdminAutoLogonCount: logons,
    ResetPasswordRequired: changes.mustChangePasswordOnFirstLogin,
    CustomizationScript: changes.initscript,
    ComputerName: computerName,
  };
  return section("GuestCustomizationSection", inOrder(Object.keys(values), live, values));
}
