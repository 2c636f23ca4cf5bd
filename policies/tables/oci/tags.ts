import type { Place, Row, Types } from "../rows";
import { INSTANCE, ISSUES } from "./pages";

/** Tags that land on a live object. Those inside an instance configuration are only a template, so they are left out. */
const DEFINED_TAGS: readonly (readonly [Types, Place])[] = [
  ["oci:*", "definedTags"],
  [[INSTANCE, "oci:Core/vnicAttachment:VnicAttachment"], "createVnicDetails.definedTags"],
];

export const tagRows: readonly Row[] = DEFINED_TAGS.flatMap(([type, path]): Row[] => [
  {
    cause: "reference-alias",
    type,
    path: `${path}.*`,
    when: [{ matches: /\$\{(iam\.principal\.(name|type)|oci\.datetime)\}/ }],
    why: "OCI stores the value of a tag variable, which never equals the variable's name.",
    fix: "Give a fixed value, move the variable into a tag default, or list this tag in ignoreChanges.",
    source: `${ISSUES}/886`,
  },
  {
    cause: "server-default",
    type,
    path,
    when: [{ empty: true }],
    why: "The compartment's tag defaults are added at creation, and an empty map plans to remove them.",
    fix: "Leave definedTags out, or name the defaults in the provider's ignoreDefinedTags.",
    source: `${ISSUES}/1283`,
  },
]);
