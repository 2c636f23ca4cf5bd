// The fields that several kinds of object have.
import { boolean, computed, type Declared, list, text } from "../../kit";
import { awxReference } from "./kinds";

export const LARGEST = 2 ** 31 - 1;

export const instanceGroups = list(awxReference("instance_groups"), {
  unique: true,
  aliases: ["instanceGroupIds"],
  doc: "Where jobs run, in order of preference.",
});

export const customVirtualenv = text({
  wire: false,
  blankIsUnset: true,
  dormant: () => "AWX has replaced virtual environments with execution environments.",
  doc: "Has no effect, since AWX runs jobs in execution environments.",
});

export const organizationId = computed<string>({ stable: ["organization"], doc: "The organization's id." });

export const forceDestroy = (doc: string): Declared<boolean | "true" | "false", boolean, object> =>
  boolean({
    role: "local",
    protects: (isForced: unknown) => isForced !== true,
    doc: `${doc} Apply it before the deletion.`,
  });
