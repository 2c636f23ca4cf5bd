import { type ReadContext, SteadyError, type ValueMap } from "../../kit";
import type { AwxClient, AwxObject } from "./client";
import { type ContentRow, contentApi, type Owner, ownerOf, type Part } from "./content-api";
import type { InventoryRow } from "./inventory-references";
import { candidates, idOf } from "./references";
import { TO_REFER } from "./rights";
import type { SourceTypes } from "./source";
import { spellingsOf } from "./spellings";
import { readableDocument, UNREADABLE_SOURCE_VARS } from "./wire";

const REFERENCES = [
  { field: "sourceProject", key: "source_project", collection: "projects" },
  { field: "credential", key: "credential", collection: "credentials" },
  { field: "executionEnvironment", key: "execution_environment", collection: "execution_environments" },
] as const;

type SourceRow = ContentRow & { source_vars: string } & Record<(typeof REFERENCES)[number]["key"], number | null>;

type Reference = (typeof REFERENCES)[number];
type Target = AwxObject & Pick<InventoryRow, "organization" | "summary_fields">;

/** The name of what a source refers to, with its organization's if the program gives it so. */
async function nameOf(
  { client, args, memo, previous, warn }: ReadContext<SourceTypes>,
  row: SourceRow,
  reference: Reference,
): Promise<string | undefined> {
  const { field, key, collection } = reference;
  const [id, given] = [String(row[key]), args[field]];
  const summary = row.summary_fields?.[key] as AwxObject | undefined;
  const [target] = given ? await candidates<Target>(client, id, reference) : [];
  const name = (summary ?? target)?.name;
  const isQualified = given?.startsWith(`${name}++`);
  if (target) {
    const organization = target.summary_fields?.organization?.name;
    memo[field] = spellingsOf(target, organization, target.organization === ownerOf(row));
    return isQualified ? `${name}++${organization ?? ""}` : name;
  }
  if (isQualified && previous?.names[collection]?.[id] !== given) {
    warn(
      `${field}: this user cannot see ${id}, so its organization is taken as declared. Seeing it needs ${TO_REFER[collection]}.`,
    );
  }
  return isQualified ? given : name;
}

async function read(context: ReadContext<SourceTypes>, content: ContentRow): Promise<Part> {
  const row = content as SourceRow;
  const sourceVars = context.needs("sourceVars") ? readableDocument(row.source_vars) : undefined;
  const values: ValueMap = sourceVars ? { sourceVars } : {};
  const names: Record<string, Record<string, string>> = {};
  for (const reference of REFERENCES) {
    const { field, key, collection } = reference;
    const id = row[key]?.toString();
    values[field] = id ?? "";
    delete context.memo[field];
    const name = id && (await nameOf(context, row, reference));
    if (id && name !== undefined) names[collection] = { [id]: name };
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
