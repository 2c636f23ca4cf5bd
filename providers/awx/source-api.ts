import { SteadyError } from "../../core/errors";
import type { ReadContext } from "../../core/lifecycle/api";
import type { ValueMap } from "../../core/values/value";
import type { AwxClient, AwxObject } from "./client";
import { type ContentRow, contentApi, type Owner, type Part } from "./content-api";
import { AWX_ID } from "./kinds";
import { idOf, lookUp, namesOf } from "./references";
import type { SourceTypes } from "./source";
import { readableDocument, UNREADABLE_SOURCE_VARS } from "./wire";

const REFERENCES = [
  { field: "sourceProject", key: "source_project", collection: "projects" },
  { field: "credential", key: "credential", collection: "credentials" },
  { field: "executionEnvironment", key: "execution_environment", collection: "execution_environments" },
] as const;

type SourceRow = ContentRow & { source_vars: string } & Record<(typeof REFERENCES)[number]["key"], number | null>;

async function read({ client, args, needs }: ReadContext<SourceTypes>, content: ContentRow): Promise<Part> {
  const row = content as SourceRow;
  const sourceVars = needs("sourceVars") ? readableDocument(row.source_vars) : undefined;
  const values: ValueMap = sourceVars ? { sourceVars } : {};
  const names: Record<string, Record<string, string>> = {};
  for (const reference of REFERENCES) {
    const { field, key, collection } = reference;
    const id = row[key]?.toString();
    values[field] = id ?? "";
    if (id === undefined) continue;
    const isNamed = !!args[field] && !AWX_ID.test(args[field]);
    const summary = row.summary_fields?.[key] as AwxObject | undefined;
    const target = summary ?? (isNamed ? await lookUp(client, id, reference) : undefined);
    if (target) names[collection] = namesOf([target]);
  }
  return { values, names };
}

async function body(
  client: AwxClient,
  values: Partial<SourceTypes["args"]>,
  organization: Owner,
  content?: ContentRow,
): Promise<ValueMap> {
  const row = content as SourceRow | undefined;
  if (row && values.sourceVars && !readableDocument(row.source_vars)) throw new SteadyError(UNREADABLE_SOURCE_VARS);
  const json: ValueMap = {};
  if (row && values.source !== undefined) {
    // AWX checks a credential against the type only when it is sent, and hides one that no longer fits.
    json.credential = row.credential;
    if (values.source !== "scm") Object.assign(json, { source_project: null, source_path: "", scm_branch: "" });
  }
  for (const reference of REFERENCES) {
    const given = values[reference.field];
    if (given !== undefined)
      json[reference.key] = given === "" ? null : await idOf(client, given, { ...reference, organization });
  }
  return json;
}

export const sourceApi = contentApi<SourceTypes>({
  noun: "source",
  collection: "inventory_sources",
  plain: [
    "name",
    "description",
    "source",
    "sourcePath",
    "scmBranch",
    "enabledVar",
    "enabledValue",
    "hostFilter",
    "limit",
    "overwrite",
    "overwriteVars",
    "updateOnLaunch",
    "updateCacheTimeout",
    "timeout",
    "verbosity",
  ],
  document: "sourceVars",
  references: REFERENCES,
  read,
  body,
});
