import {
  boolean,
  caseless,
  choice,
  integer,
  map,
  members,
  object,
  type Problem,
  UNREPORTED,
  type ValueMap,
  type Values,
  valueAt,
} from "../../../kit";
import { asFlag, asNumber, asWord } from "../client/xml";
import { password, problemsAt, xmlName, xmlText } from "./kinds";
import { whileOff, whileOffIf } from "./restarts";

const dormant = (values: ValueMap): string | undefined =>
  valueAt(values, "customization.enabled") === false
    ? "Guest customization is disabled, so this has no effect until `enabled` is true."
    : undefined;

const isForced = (values: ValueMap): boolean => valueAt(values, "customization.force") === true;

const flag = (element: string, doc: string) => boolean({ wire: asFlag(element), dormant, doc });

/** In the order of the server's schema. */
export const customizationFields = {
  enabled: boolean({
    wire: asFlag("Enabled"),
    onChange: whileOffIf(({ to, args }) => to !== false && isForced(args)),
    doc: "While it is false, the other settings here are dormant.",
  }),
  force: boolean({
    wire: false,
    role: "trigger",
    onChange: whileOff,
    dormant: (values) => (isForced(values) ? dormant(values) : undefined),
    doc: "Restarts the VM to customize it again.",
  }),
  changeSid: flag("ChangeSid", "Gives a Windows guest a new SID."),
  joinDomain: flag("JoinDomainEnabled", "Joins a Windows guest to a domain."),
  joinOrgDomain: flag("UseOrgSettings", "Uses the organization's domain settings."),
  joinDomainName: xmlText({ wire: "DomainName", dormant, doc: "The domain." }),
  joinDomainUser: xmlText({ wire: "DomainUserName", dormant, doc: "The user who joins it." }),
  joinDomainPassword: password({
    wire: asWord("DomainUserPassword", UNREPORTED),
    dormant,
    doc: "That user's password.",
  }),
  joinDomainAccountOu: xmlText({ wire: "MachineObjectOU", dormant, doc: "The machine account's organizational unit." }),
  allowLocalAdminPassword: flag("AdminPasswordEnabled", "Sets the administrator's password."),
  autoGeneratePassword: flag("AdminPasswordAuto", "Lets the server make that password up. `reveal` shows it."),
  adminPassword: password({
    wire: asWord("AdminPassword"),
    dormant,
    doc: "That password. It turns the automatic one off.",
  }),
  numberOfAutoLogons: integer({
    wire: asNumber("AdminAutoLogonCount", 0),
    dormant,
    min: 0,
    max: 100,
    doc: "How often the administrator is logged on unasked.",
  }),
  mustChangePasswordOnFirstLogin: flag("ResetPasswordRequired", "Makes the administrator change it."),
  initscript: xmlText({
    wire: "CustomizationScript",
    dormant,
    maxLength: 49_000,
    canonical: (script) => script.trim(),
    doc: "A script that the guest runs. White space around it is not compared.",
  }),
};

export type Customization = Values<typeof customizationFields>;

const METADATA_TYPES = [
  "MetadataStringValue",
  "MetadataNumberValue",
  "MetadataBooleanValue",
  "MetadataDateTimeValue",
] as const;

const metadataEntryFields = {
  key: xmlName({ required: true, maxLength: 256, doc: "The entry's name." }),
  value: xmlText({ required: true, lenient: true, doc: "Its value." }),
  type: choice(METADATA_TYPES, { doc: "Text for a new entry." }),
  userAccess: choice(["READWRITE", "READONLY", "PRIVATE"], { doc: "All but READWRITE need `isSystem`." }),
  isSystem: boolean({ doc: "Puts it in the SYSTEM domain, which needs a system administrator." }),
};

export type MetadataEntry = Values<typeof metadataEntryFields>;

export const metadataFields = {
  metadata: map(xmlText({ lenient: true }), { doc: "Metadata as plain text." }),
  metadataEntries: members(object(metadataEntryFields), {
    by: ["key"],
    private: true,
    doc: "Metadata with types and access, in place of `metadata`.",
  }),
};

export type MetadataArgs = Values<typeof metadataFields>;

export const guestFields = {
  computerName: xmlName({ blankIsUnset: true, doc: "The guest's host name." }),
  customization: object(customizationFields, {
    doc: "Guest customization. It reaches the guest at the first boot, or with `force`.",
  }),
  guestProperties: map(xmlText({ lenient: true }), { doc: "OVF properties. The template's own are kept." }),
  ...metadataFields,
  securityTags: members(caseless({ maxLength: 129 }), { doc: "The server stores them in lower case." }),
  setExtraConfigs: members(
    object({
      key: xmlName({
        required: true,
        problem: (key) => (/\s/.test(key) ? "must not hold spaces" : undefined),
        doc: "Such as `guestinfo.role`.",
      }),
      value: xmlText({ required: true, lenient: true, doc: "Its value." }),
    }),
    { by: ["key"], private: true, doc: "Advanced settings of the hypervisor." },
  ),
};

export function customizationProblems(given: Customization): Problem[] {
  if (given.enabled === false) return [];
  const { autoGeneratePassword: isAutomatic, allowLocalAdminPassword: isAllowed, adminPassword } = given;
  const notAllowed = isAllowed === false && "can never hold while allowLocalAdminPassword is false";
  return problemsAt(["customization"], {
    autoGeneratePassword: isAutomatic && notAllowed,
    adminPassword:
      adminPassword && (notAllowed || (isAutomatic && "can never hold while autoGeneratePassword is true")),
  });
}

/** The server's own record of where a VM came from. */
export const isOriginKey = (key: string): boolean => /^(vm|vapp)\.origin\./.test(key);

/** The metadata key that says that an update has stopped the VM. Its value is the VM's id, which a copy does not share. */
export const START_MARK = "pulumi-steady.start-owed";

/** The metadata key that says where an independent disk was attached when an update detached it. */
export const ATTACH_MARK = "pulumi-steady.attach-owed";

export const isMark = (key: string): boolean => key === START_MARK || key === ATTACH_MARK;

export const keyOwner = (key: string): string | false =>
  isOriginKey(key) ? "belongs to the server" : isMark(key) && "belongs to pulumi-steady";

export function metadataEntryProblems(entries: readonly MetadataEntry[]): Problem[] {
  return entries.flatMap(({ key, userAccess, isSystem = false }, index) => {
    const access = isSystem ? "must be READONLY or PRIVATE with isSystem" : "must be READWRITE without isSystem";
    const isUnfit = userAccess !== undefined && (userAccess === "READWRITE") === isSystem;
    return problemsAt(["metadataEntries", index], { key: keyOwner(key), userAccess: isUnfit && access });
  });
}
