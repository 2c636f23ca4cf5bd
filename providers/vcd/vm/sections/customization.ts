import { SteadyError, toWire, UNREPORTED, valueAt } from "../../../../kit";
import { vmPath } from "../../client/ids";
import { theRights } from "../../client/rights";
import { childOf, elementNames, flagOf, inOrder, section, textOf, valuesIn, type Xml } from "../../client/xml";
import { type Customization, customizationFields } from "../guest-fields";
import type { Job } from "../machine";
import type { VmRead } from "../types";

export function readCustomization(live: Xml | undefined): Customization {
  const values = valuesIn(customizationFields, live);
  // The user's rights may hide a password. Only the flags can prove that the declared one is not in force.
  if (values.allowLocalAdminPassword && !values.autoGeneratePassword) values.adminPassword ??= UNREPORTED;
  return flagOf(live, "AdminAutoLogonEnabled") ? values : { ...values, numberOfAutoLogons: 0 };
}

/** The write replaces the section, so a password that this user is not shown has to come from the program. */
function withHiddenPasswords(live: Xml, changes: Customization, declared: Customization = {}): Customization {
  const before = readCustomization(live);
  const after = { ...before, ...changes };
  const whole = { ...changes };
  // The server itself refuses to lose the administrator's.
  if (before.adminPassword === UNREPORTED && after.allowLocalAdminPassword && !after.autoGeneratePassword)
    whole.adminPassword ??= declared.adminPassword;
  const staysJoined = before.joinDomainUser && before.joinDomain && after.joinDomain && !after.joinOrgDomain;
  if (!staysJoined || before.joinDomainPassword !== UNREPORTED) return whole;
  whole.joinDomainPassword ??= declared.joinDomainPassword;
  if (whole.joinDomainPassword !== undefined) return whole;
  throw new SteadyError(
    `The server does not show the guest's domain password, which this change would erase. Declare joinDomainPassword, or give this user ${theRights("passwords")}.`,
  );
}

/** The three password settings hold only in some combinations, so what is asked of one decides the undeclared others. */
function passwordSettings(live: Customization, changes: Customization): object {
  const { adminPassword, autoGeneratePassword, allowLocalAdminPassword } = changes;
  const wasAutomatic = live.autoGeneratePassword;
  const leavesNone = wasAutomatic && autoGeneratePassword === false && !live.adminPassword;
  const implied = adminPassword || autoGeneratePassword ? true : leavesNone ? false : undefined;
  const isAllowed = allowLocalAdminPassword ?? implied ?? live.allowLocalAdminPassword;
  const isAutomatic = isAllowed && (autoGeneratePassword ?? (adminPassword ? false : wasAutomatic));
  const kept = !isAllowed || (isAutomatic && !wasAutomatic) ? null : adminPassword;
  return { allowLocalAdminPassword: isAllowed, autoGeneratePassword: isAutomatic, adminPassword: kept };
}

export function customizationSection(live: Xml | undefined, changes: Customization, computerName?: string): Xml {
  const logons = changes.numberOfAutoLogons;
  const order = [...elementNames(customizationFields), "ComputerName"];
  order.splice(order.indexOf("AdminAutoLogonCount"), 0, "AdminAutoLogonEnabled");
  const values = {
    ...toWire(customizationFields, { ...changes, ...passwordSettings(readCustomization(live), changes) }),
    AdminAutoLogonEnabled: logons === undefined ? undefined : logons > 0,
    ComputerName: computerName,
  };
  return section("GuestCustomizationSection", inOrder(order, live, values));
}

/** The copy inside the VM's document may lack the passwords. */
export async function customizationOf({ client, id, args }: VmRead, vm: Xml): Promise<Xml | undefined> {
  const embedded = childOf(vm, "GuestCustomizationSection");
  const { adminPassword, joinDomainPassword } = args.customization ?? {};
  const reveals = valueAt(args, "reveal[0]") !== undefined;
  const lacks =
    ((adminPassword || reveals) && !textOf(embedded, "AdminPassword")) ||
    (joinDomainPassword && !textOf(embedded, "DomainUserPassword"));
  return lacks || !embedded ? client.get(`${vmPath(id)}/guestCustomizationSection`) : embedded;
}

export async function writeCustomization({ context, machine, changed }: Job): Promise<void> {
  const { force: _, ...settings } = changed.customization ?? {};
  if (Object.keys(settings).length === 0 && changed.computerName === undefined) return;
  // The copy inside the VM's document may lack the passwords, which the write would then erase.
  await machine.replace("/guestCustomizationSection", (live) =>
    customizationSection(live, withHiddenPasswords(live, settings, context.args.customization), changed.computerName),
  );
}
