// From what a user gave to `import` or `get` to an id.
import { hasUnknown, type Query, SteadyError } from "../../kit";
import { placeOf } from "./create";
import type { Call, Model } from "./declarations";
import { AWX_ID, idsOf, type Row } from "./objects";

/** What may follow a name, each after `++`, as in AWX's own named URLs. */
function qualifiers({ within: [parent, second] }: Model): string[][] {
  if (!parent) return [];
  if (parent.column === "inventory") return [["inventory"], ["inventory", "inventory__organization"]];
  return [["organization"], ...(second ? [[second.column], [second.column, "organization"]] : [])];
}

/** Each way to read the text. A name may hold `++` itself, so all of it comes first. */
function readings(model: Model, given: string): Query[] {
  const parts = given.split("++");
  const qualified = qualifiers(model).flatMap((columns) => {
    const at = parts.length - columns.length;
    const filters = columns.map((column, index) => {
      const part = parts[at + index] ?? "";
      if (part === "") return [`${column}__isnull`, "true"];
      // A named URL has a credential type's kind after its name.
      return [`${column}__name`, column === "credential_type" ? part.replace(/\+[a-z]+$/, "") : part];
    });
    return at > 0 ? [{ name: parts.slice(0, at).join("++"), ...Object.fromEntries(filters) }] : [];
  });
  return [{ name: given }, ...qualified];
}

export async function identify(context: Call, given: string): Promise<string> {
  if (AWX_ID.test(given)) return given;
  const { client, args, model } = context;
  const { collection, noun, within } = model;
  if (within.some(({ key }) => hasUnknown(args[key]))) throw new SteadyError(`Where "${given}" is, is not known yet.`);
  const search = async (query: Query): Promise<Row[]> =>
    (await client.list(`${collection}/`, { ...query, order_by: "id" })).filter((row) => !row.pending_deletion);

  // An import declares where the object is, and a bare name means the one there.
  const place = await placeOf(context);
  const near = Object.keys(place).length > 0 ? [{ ...place, name: given }] : [];
  for (const query of [...near, ...readings(model, given)]) {
    const found = await search(query);
    if (found.length === 1) return String(found[0]?.id);
    if (found.length === 0) continue;
    const form = ["name", ...(qualifiers(model).at(-1) ?? [])].join("++").replace("inventory__", "");
    throw new SteadyError(
      `"${given}" is the name of more than one ${noun}. Give it as ${form}, or give one of the ids ${idsOf(found).join(", ")}.`,
    );
  }
  throw new SteadyError(`No ${noun} that this user can see is named "${given}" (letter case counts).`);
}
