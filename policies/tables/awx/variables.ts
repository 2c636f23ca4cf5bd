import type { Row, Types } from "../rows";
import { byDenouche, byIlijamt, GROUPS, HOST, ILIJAMT, INVENTORY, SERIALIZERS, SOURCE, SOURCE_CODE } from "./types";

const WITH_VARIABLES = [INVENTORY, HOST, ...GROUPS];

/** Text whose last entry is a `|` or `>` block, with the newline that belongs to its value. */
const ENDS_IN_BLOCK = /^( *)[^\s#-][^\n:]*: [|>]\r?\n(?:\1 [^\n]*\n)+(?![\s\S])/m;

function undeclared(type: Types, path: string, source: string): Row[] {
  const row = {
    cause: "empty-value",
    type,
    path,
    why: "Saving the form in AWX turns no variables into ---. That, and any variable entered by hand, is then planned for removal.",
    fix: `Declare "{}" to keep it empty, or list ${path} in ignoreChanges to leave it to others.`,
    source,
  } as const;
  return [
    { ...row, missing: true },
    { ...row, when: [{ empty: true }] },
  ];
}

function trimmed(type: Types, path: string): Row {
  return {
    cause: "text-framing",
    type,
    path,
    when: [byIlijamt],
    form: "trimmed",
    source: `${ILIJAMT}/149`,
  };
}

export const variableRows: readonly Row[] = [
  ...undeclared([INVENTORY, ...GROUPS], "variables", `${ILIJAMT}/83`),
  ...undeclared(SOURCE, "sourceVars", `${ILIJAMT}/13`),
  trimmed(WITH_VARIABLES, "variables"),
  trimmed(SOURCE, "sourceVars"),
  trimmed("awx:index/jobTemplate:JobTemplate", "extraVars"),
  {
    cause: "serialized-document",
    type: INVENTORY,
    path: "variables",
    when: [byIlijamt],
    form: "compactJson",
    source: "https://github.com/ilijamt/terraform-provider-awx/pull/85",
  },
  {
    cause: "serialized-document",
    type: SOURCE,
    path: "sourceVars",
    when: [byDenouche],
    form: "compactJson",
    source: SOURCE_CODE,
  },
  {
    cause: "serialized-document",
    type: SOURCE,
    path: "sourceVars",
    // YAML that the provider would not print so: it has a marker or a comment, or lacks the final newline.
    when: [byDenouche, { matches: /^---|^ *#|[^\n](?![\s\S])/m, matchesNot: /^\s*\{/ }],
    why: "The provider prints the YAML anew when it reads it, and compares that with your text.",
    fix: "Write it as compact JSON with sorted keys.",
    source: SOURCE_CODE,
  },
  {
    cause: "text-framing",
    type: WITH_VARIABLES,
    path: "variables",
    when: [byDenouche, { matches: ENDS_IN_BLOCK }],
    why: "AWX trims the text, which takes the final newline off the value of its last block.",
    fix: "Start that block with |- or >-, or write the variables as JSON.",
    source: SERIALIZERS,
  },
  {
    cause: "controller-owned",
    type: INVENTORY,
    path: "variables",
    when: [{ path: "kind", is: ["constructed"] }, { matches: /\w/ }],
    why: "Each sync replaces the variables of a constructed inventory.",
    fix: "Set them on an input inventory, and list variables in ignoreChanges here.",
    source: "https://github.com/ansible/awx/blob/24.6.1/awx/main/management/commands/inventory_import.py",
  },
];
