// A job template's credentials. It takes one of each type, so a swap must detach before it attaches.
import { hasStatus, mapOf, SteadyError, type Value } from "../../../kit";
import type { AwxClient } from "../client";
import type { FieldRead, Storage } from "../declarations";
import { lookUp } from "../lookups";
import { idsOf, type Named, type Row, textsIn } from "../objects";
import { mayNot, needs } from "../rights";
import { namesIn } from "./member-names";

export const runsJobs = ({ kind, cloud, kubernetes }: Row): boolean =>
  !!(cloud || kubernetes) || kind === null || ["ssh", "vault", "net"].includes(String(kind));

/** Vault credentials differ by their vault id. */
const typeOf = ({ credential_type, kind, inputs }: Row): string =>
  `${credential_type} ${(kind === "vault" && mapOf(inputs as Value).vault_id) || ""}`;

/** AWX refuses one that is attached already, as it is after a lost reply. */
async function attach(client: AwxClient, path: string, id: number): Promise<void> {
  try {
    await client.attach(path, { id });
  } catch (error) {
    if (!(hasStatus(error, 400) && (await client.count(path, { id })) > 0)) throw error;
  }
}

async function swap(client: AwxClient, path: string, old: number, id: number): Promise<void> {
  try {
    await client.detach(path, old);
    await attach(client, path, id);
  } catch (error) {
    await attach(client, path, old).catch(() => undefined);
    throw error;
  }
}

/**
 * A template's summary has all its credentials, but not their organizations. A shared read takes those from the lists
 * of other templates, so it asks only if one is new to this run.
 */
async function attachedTo(row: Row, { client, model, field, shared }: FieldRead): Promise<Row[]> {
  const known = await client.lookups.once(["attached credentials"], async () => new Map<number, Row>());
  const summary: unknown = row.summary_fields?.[field.column];
  if (shared && Array.isArray(summary)) {
    const rows = summary.flatMap(({ id, name }: Named) => (known.get(id)?.name === name && known.get(id)) || []);
    if (rows.length === summary.length) return rows.sort((a, b) => a.id - b.id);
  }
  const listed = await client.list(`${model.collection}/${row.id}/${field.column}/`, { order_by: "id" });
  for (const one of listed) known.set(one.id, one);
  return listed;
}

export const onePerType: Storage = {
  async read(context, row) {
    const seen = await attachedTo(row, context);
    return { value: idsOf(seen), seen, ...namesIn(context, seen) };
  },

  async plan(context, value, live) {
    const { client, args, warn, field } = context;
    const held = (live?.seen ?? []) as readonly Row[];
    const [desired, declared] = [textsIn(value), textsIn(args[field.key])];
    const missing = desired.filter((member) => !idsOf(held).includes(member));
    const found = await Promise.all(missing.map((member) => lookUp(context, member)));
    const isKept = ({ id }: Row): boolean => desired.includes(String(id)) || found.some((one) => one.id === id);
    const isOurs = ({ id }: Row): boolean => declared.some((one) => one === String(id) || one === live?.names?.[id]);
    const byType = new Map(held.filter(isOurs).map((one) => [typeOf(one), one]));
    const coming: Row[] = [];
    for (const one of found) {
      const rival = byType.get(typeOf(one));
      if (rival && rival.id !== one.id)
        throw new SteadyError(
          `${field.key}: ${rival.id} and ${one.id} are of one type, and AWX takes one of each. Keep one.`,
        );
      if (rival || idsOf(held).includes(String(one.id))) continue;
      if (!runsJobs(one))
        throw new SteadyError(`${field.key}: ${one.id} is of the kind ${one.kind}, which AWX does not give to jobs.`);
      if (mayNot("use", one))
        throw new SteadyError(
          `${field.key}: this user may not use ${one.id}. ${needs("the Use role on the credential")}`,
        );
      byType.set(typeOf(one), one);
      coming.push(one);
    }

    return async (path) => {
      for (const one of coming) {
        const old = held.find((other) => typeOf(other) === typeOf(one));
        await (old ? swap(client, path, old.id, one.id) : attach(client, path, one.id));
        if (old && isKept(old)) warn(`${field.key}: detached ${old.id}, to make room for ${one.id} of the same type.`);
      }
      const swapped = coming.map(typeOf);
      for (const old of held) if (!isKept(old) && !swapped.includes(typeOf(old))) await client.detach(path, old.id);
    };
  },
};
