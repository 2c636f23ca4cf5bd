// Makes hosts in bulk and groups one by one, under the mark.
import {
  formatPath,
  hasStatus,
  ifReadable,
  mayHaveActed,
  RequestError,
  snakeCase,
  toWire,
  type ValueMap,
} from "../../../kit";
import type { Named } from "../objects";
import { BULK_AT_ONCE, counter, inParallel, oneByOne, withinLimit } from "./batches";
import { fields } from "./fields";
import { inventoryOf } from "./id";
import { writeMark } from "./mark";
import type { Plan } from "./plan";
import { type Call, COLLECTIONS, type Collection, each, keyOf, type Mark } from "./types";

const MOST_CREATED = 100;
/** A proxy in front of the server limits the size of a request, often to one megabyte. */
const MOST_BYTES = 900_000;

function bodyOf(collection: Collection, name: string, { hosts, groups, children, ...columns }: ValueMap): ValueMap {
  const { shape } = fields[collection];
  const member = shape.kind === "map" && shape.item.shape.kind === "object" ? shape.item.shape.fields : {};
  return { name, ...toWire(member, columns, { name: snakeCase }) };
}

function batchesOf(bodies: readonly ValueMap[]): ValueMap[][] {
  const batches: ValueMap[][] = [];
  let bytes = 0;
  for (const body of bodies) {
    const [size, last] = [Buffer.byteLength(JSON.stringify(body)), batches.at(-1)];
    const fits = last && last.length < MOST_CREATED && bytes + size <= MOST_BYTES;
    bytes = fits ? bytes + size : size;
    if (fits) last.push(body);
    else batches.push([body]);
  }
  return batches;
}

/** The server says what is wrong with a host under its place in the batch. */
function nameRefused(error: unknown, batch: readonly ValueMap[]): never {
  if (hasStatus(error, 400)) {
    const at = /\bhosts: (\d+): /.exec(error.reason)?.[1];
    const name = at === undefined ? undefined : batch[Number(at)]?.name;
    if (name !== undefined) error.message = `${formatPath(["hosts", String(name)])}: ${error.message}`;
  }
  throw error;
}

/** Creates what the plan adds, and tracks each member as soon as its id is known. */
export async function createMembers(context: Call, { created, declared }: Plan, mark: Mark | undefined): Promise<void> {
  const { client, id, parts, scratch } = context;
  if (COLLECTIONS.every((collection) => created[collection].length === 0)) return;
  const inventory = Number(inventoryOf(id));
  const ids = each((collection) => parts.ids(collection));
  /** The names that are not known to be unmade. */
  const sent = each(
    (collection) => new Set([...(mark?.names[collection] ?? [])].filter((name) => ids[collection].has(name))),
  );
  const markId = await writeMark(
    context,
    mark?.row.id,
    each((collection) => [...new Set([...sent[collection], ...created[collection]])]),
  );

  async function make(
    collection: Collection,
    batch: readonly ValueMap[],
    send: () => Promise<readonly Named[]>,
  ): Promise<void> {
    const names = batch.map(({ name }) => String(name));
    for (const name of names) sent[collection].add(name);
    try {
      for (const made of await send()) {
        ids[collection].set(made.name, String(made.id));
        scratch.unstored = (scratch.unstored ?? new Set()).add(keyOf(collection, String(made.id)));
      }
    } catch (error) {
      if (!mayHaveActed(error)) for (const name of names) sent[collection].delete(name);
      throw error;
    }
  }

  const bodies = each((collection) =>
    created[collection].map((name) => bodyOf(collection, name, declared[collection].get(name) ?? {})),
  );
  const count = counter(context, "Creating hosts", bodies.hosts.length);
  const makeHosts = withinLimit<ValueMap>((batch) =>
    make("hosts", batch, async () => {
      const json = { inventory, hosts: [...batch] };
      const response = await client
        .request("POST", "bulk/host_create/", { json })
        .catch((error) => nameRefused(error, batch));
      const made = ifReadable(() => response.json<{ hosts?: Named[] }>().hosts);
      if (made?.length !== batch.length)
        throw new RequestError("POST bulk/host_create/ did not answer with the new hosts.", true);
      count(batch.length);
      return made;
    }),
  );
  try {
    await oneByOne(context, "Creating groups", bodies.groups, (body) =>
      make("groups", [body], async () => [
        { name: String(body.name), id: Number(await client.create("groups", { ...body, inventory })) },
      ]),
    );
    await inParallel(batchesOf(bodies.hosts), BULK_AT_ONCE, makeHosts);
  } catch (error) {
    // Whatever has or gets one of the other names is not of our making.
    const unmade = COLLECTIONS.flatMap((one) =>
      created[one].flatMap((name) => (sent[one].has(name) ? [] : keyOf(one, name))),
    );
    scratch.refused = new Set(unmade);
    if (unmade.length > 0 && hasStatus(error, 400))
      await writeMark(
        context,
        markId,
        each((one) => [...sent[one]]),
      ).catch(() => undefined);
    throw error;
  } finally {
    for (const collection of COLLECTIONS) parts.track(collection, ids[collection]);
  }
}
