import type { Condition, Place, Row, Types } from "../rows";

const CLOUD_AVENUE = "https://github.com/orange-cloudavenue/terraform-provider-cloudavenue/issues";

/** Holds for a setting that asks for something, as opposed to spelling out "nothing". */
const asksForSomething: Condition = { isNot: [false, 0, ""] };

/** Holds if a switch has this value, or is left out. */
export function isOrAbsent(path: Place, value: boolean): Condition {
  return {
    anyOf: [
      { path, is: [value] },
      { path, set: false },
    ],
  };
}

/** The guest settings that both providers name alike, apart from `autoGeneratePassword`. */
const SETTINGS = [
  "changeSid",
  "allowLocalAdminPassword",
  "adminPassword",
  "mustChangePasswordOnFirstLogin",
  "numberOfAutoLogons",
  "joinDomain",
  "joinOrgDomain",
  "joinDomainName",
  "joinDomainUser",
  "joinDomainPassword",
  "joinDomainAccountOu",
];

export const PASSWORD_NOT_ALLOWED = {
  why: "The server drops this while the local administrator's password is not allowed.",
  fix: "Set allowLocalAdminPassword to true, or remove the setting.",
};

export interface Customization {
  readonly type: Types;
  /** Where the block is. */
  readonly at: Place;
  /** The provider's name for the script. */
  readonly script: string;
  /** What a switch that is left out means: off, or whatever the template holds. */
  readonly leftOut: "off" | "template";
}

/** Guest customization is the server's, so its traps are the same under each provider. */
export function customizationRows({ type, at, script, leftOut }: Customization): Row[] {
  const off = (path: Place): Condition => (leftOut === "off" ? isOrAbsent(path, false) : { path, is: [false] });
  const mayBeOn = leftOut === "off" ? { path: "./enabled", is: [true] } : isOrAbsent("./enabled", true);
  const dormant = {
    cause: "ignored-field",
    type,
    why: "Customization is off, so this never takes effect, and the server may keep the template's value instead.",
    fix: `Set ${at}.enabled to true, or remove the setting.`,
    source: `${CLOUD_AVENUE}/737`,
  } as const;
  const needsPassword = {
    cause: "ignored-field",
    type,
    ...PASSWORD_NOT_ALLOWED,
    source: `${CLOUD_AVENUE}/754`,
  } as const;
  return [
    // Even false is a request here, since templates often hold true.
    { ...dormant, path: `${at}.autoGeneratePassword`, when: [off("./enabled")] },
    {
      ...dormant,
      path: [...SETTINGS, script].map((name) => `${at}.${name}`),
      when: [off("./enabled"), asksForSomething],
    },
    {
      ...needsPassword,
      path: [`${at}.autoGeneratePassword`, `${at}.adminPassword`],
      when: [mayBeOn, off("./allowLocalAdminPassword"), asksForSomething],
    },
  ];
}
