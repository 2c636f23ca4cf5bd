// A column that holds another object's id.
import type { FieldRead, Storage } from "../declarations";
import { candidates, resolve } from "../lookups";
import { IN_ORGANIZATIONS, organizationName, QUALIFIED, type Row } from "../objects";
import { TO_REFER } from "../rights";
import { spellingsOf } from "../spellings";

/** Any object of the organization. It names that also to those who may not see the organization itself. */
async function sampleOf({ client, args, field }: FieldRead, id: string, owner: number): Promise<Row | undefined> {
  const key = ["organization of", owner];
  const ask = (): Promise<Row[]> => client.list(`${field.refersTo}/`, { id });
  const [sample] = await client.lookups.once(key, ask);
  const declared = QUALIFIED.exec(String(args[field.key]))?.[2];
  if (sample && (declared === undefined || declared === organizationName(sample))) return sample;
  client.lookups.forget(key);
  // This run may have renamed the organization since.
  return sample && (await client.lookups.once(key, ask))[0];
}

export const reference: Storage = {
  isAlwaysRead: true,

  /** The name is given with its organization's if the program gives it so. */
  async read(context, row) {
    const { client, args, previous, warn, field, scope } = context;
    const { key, column, refersTo, required } = field;
    const id = row[column]?.toString();
    if (id === undefined) return required ? { names: {} } : { value: "" };
    const given = String(args[key] ?? "");
    const summary = row.summary_fields?.[column];
    const owner = summary?.organization_id;
    const isScoped = IN_ORGANIZATIONS.includes(refersTo);
    const [target] = isScoped && given && !owner ? await candidates({ client, field, shared: true }, id) : [];
    const name = (summary ?? target)?.name;
    if (name === undefined) return { value: id };

    const isQualified = isScoped && given.startsWith(`${name}++`);
    const sample = isScoped && owner ? await sampleOf(context, id, owner) : target;
    if (sample) {
      const organization = organizationName(sample);
      const spellings = spellingsOf({ id: Number(id), name }, organization, sample.organization === scope.organization);
      return { value: id, names: { [id]: isQualified ? `${name}++${organization}` : name }, spellings };
    }
    if (isQualified && previous?.names[refersTo]?.[id] !== given) {
      const remedy = `Seeing it needs ${TO_REFER[refersTo]}.`;
      warn(`${key}: this user cannot see ${id}, so its organization is taken as declared. ${remedy}`);
    }
    return { value: id, names: { [id]: isQualified ? given : name } };
  },

  plan: async (context, desired) => (desired === "" ? null : (await resolve(context, String(desired))).id),
};
