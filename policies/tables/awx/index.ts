import type { Table } from "../rows";
import { GROUPS, HOST, INVENTORY, SERIALIZERS, SOURCE, SOURCE_CODE } from "./types";
import { variableRows } from "./variables";

const server = { source: SERIALIZERS } as const;

/** The bridges of denouche's and ilijamt's Terraform providers. Neither has an SDK on npm. */
export const table: Table = {
  sdks: [],
  rows: [
    ...variableRows,
    {
      ...server,
      cause: "text-framing",
      type: [INVENTORY, HOST, SOURCE, ...GROUPS],
      path: ["name", "description"],
      form: "trimmed",
    },
    { ...server, cause: "text-framing", type: [INVENTORY, SOURCE], path: "hostFilter", form: "trimmed" },
    {
      ...server,
      cause: "text-framing",
      type: SOURCE,
      path: ["sourcePath", "enabledVar", "enabledValue"],
      form: "trimmed",
    },
    { ...server, cause: "text-framing", type: HOST, path: "instanceId", form: "trimmed" },
    {
      ...server,
      cause: "address-form",
      type: HOST,
      path: "name",
      when: [{ matches: /^[^:]+:\d+$/ }],
      why: "AWX takes the port off the name and writes it into the variables.",
      fix: "Name the host without its port, and set ansible_port in its variables.",
    },
    {
      ...server,
      cause: "text-framing",
      type: INVENTORY,
      path: "hostFilter",
      when: [{ matches: /%[\da-f]{2}/i }],
      why: "AWX percent-decodes the filter on every save.",
      fix: "Write the characters themselves, in double quotes if need be.",
    },
    {
      ...server,
      cause: "reference-alias",
      type: SOURCE,
      path: "name",
      when: [{ matches: /__replace_/ }],
      why: "AWX takes this for a placeholder and makes up another name.",
      fix: "Choose a name without __replace_.",
    },
    {
      cause: "ignored-field",
      type: SOURCE,
      path: ["sourceRegions", "instanceFilters", "groupBy"],
      when: [{ empty: false }],
      why: "AWX no longer has this field, so it reads back empty.",
      fix: "Move the setting into sourceVars.",
      source: SOURCE_CODE,
    },
  ],
};
