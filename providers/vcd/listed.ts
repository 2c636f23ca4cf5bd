// What vApps and independent disks have in common: their VDC lists them, and each exists before its task has built it.
import { type ApiTypes, mayHaveActed, OutOfSight, type ReadContext, RequestError, SteadyError, UUID } from "../../kit";
import type { VcdClient, Write } from "./client/client";
import { nextVdc } from "./client/documents";
import type { Entity } from "./client/entity";
import { isSameId, urnOf } from "./client/ids";
import { assertOne, entitiesIn, findVdc, type Vdc } from "./client/lookups";
import { TaskFailed, unlessForbidden } from "./client/replies";
import { type Right, theRights } from "./client/rights";
import { childOf, type Xml } from "./client/xml";
import type { MetadataArgs, MetadataEntry } from "./vm/guest-fields";
import { metadataValues } from "./vm/sections/labels";
import { hiddenMetadata } from "./vm/unseen";

export interface ListedKind {
  /** As in its URN. */
  readonly urn: string;
  /** Its media type's short form, and our word for it. */
  readonly type: string;
  /** What it takes to read one, besides that it is shared with the user. */
  readonly rights: readonly Right[];
}

export const VAPP: ListedKind = { urn: "vapp", type: "vApp", rights: [] };
export const DISK: ListedKind = { urn: "disk", type: "disk", rights: ["viewDisks"] };

export interface Address {
  readonly org?: string | undefined;
  readonly vdc?: string | undefined;
  readonly name: string;
}

const listOf = async (client: VcdClient, { type }: ListedKind, vdc: string): Promise<Record<string, string>[]> =>
  entitiesIn(await nextVdc(client, vdc), type);

export async function findListed(
  client: VcdClient,
  kind: ListedKind,
  { org, vdc, name }: Address,
): Promise<string | undefined> {
  const all = await listOf(client, kind, (await findVdc(client, org, vdc)).id);
  const ids = all.flatMap((one) => (one.name === name ? [urnOf(kind.urn, one.href)] : []));
  assertOne("name", name, ids, "Rename one of them, or import one by its id.");
  return ids[0];
}

/** The URN, if the text is an id in any form. */
export function idIn(urn: string, text: string): string | undefined {
  const bare = text.replace(new RegExp(`^(urn:vcloud:${urn}:|https?://.*[/-](?=.{36}$))`, "i"), "");
  return UUID.test(bare.toLowerCase()) ? urnOf(urn, bare) : undefined;
}

export const partsOf = (client: VcdClient, given: string): string[] =>
  given.split(client.options.importSeparator ?? ".");

/** Takes an id, or `org.vdc.name`, where the connection's settings stand in for what is left off the front. */
export async function identifyListed(client: VcdClient, kind: ListedKind, given: string): Promise<string> {
  const [name = "", vdc, org, ...more] = partsOf(client, given).reverse();
  const known = idIn(kind.urn, given) ?? idIn(kind.urn, name);
  if (known) return known;
  if (more.length > 0)
    throw new SteadyError(
      `"${given}" names no ${kind.type}. Give its id, urn:vcloud:${kind.urn}:<uuid>, or org.vdc.name.`,
    );
  const id = await findListed(client, kind, { org, vdc, name });
  if (!id) throw new SteadyError(`There is no ${kind.type} ${given}.`);
  return id;
}

/** The server answers 403 both for what is gone and for what is hidden. Throws unless the object is gone. */
export async function assertGone(
  client: VcdClient,
  kind: ListedKind,
  id: string,
  last: { vdc: string | undefined; name: unknown },
): Promise<void> {
  const rights = kind.rights.length > 0 ? ` To read it takes ${theRights(...kind.rights)}.` : "";
  const hidden = (evidence: string, advice = "Check this user's rights."): OutOfSight =>
    new OutOfSight(
      `The server refuses access to the ${kind.type} ${id} (HTTP 403), but ${evidence}, so it is not taken as deleted. ${advice}${rights}`,
    );
  // Nothing tracks it, so nothing is let go.
  if (last.vdc === undefined)
    throw new SteadyError(`There is no ${kind.type} ${id}, or this user may not see it.${rights}`);
  const all = await unlessForbidden(listOf(client, kind, last.vdc));
  if (!all) throw hidden("also to its VDC");
  if (all.some(({ href }) => isSameId(href, id))) throw hidden("its VDC still lists it");
  // Two disks can have one name, so only a vApp's namesake proves anything.
  if ((kind === VAPP && all.some(({ name }) => name === last.name)) || (await client.seesAllVapps())) return;
  throw hidden(
    "this user sees only what is shared with it",
    `Share it with this user, or run this as an Organization Administrator or with ${theRights("allVapps", "viewRights")}.`,
  );
}

interface Creation {
  readonly client: VcdClient;
  readonly args: Address;
  readonly memo: { vdc?: string };
  track(id: string | undefined): void;
}

/** Sends the creation, and tracks the object from the moment that the server names it. */
export async function createListed(
  context: Creation,
  kind: ListedKind,
  vdc: Vdc,
  write: Omit<Write, "method" | "lock">,
): Promise<string> {
  const { client, args, memo, track } = context;
  if (await findListed(client, kind, args)) throw new SteadyError("name: it is taken.");
  memo.vdc = vdc.id;
  let id: string | undefined;
  const started = (task?: Xml): void => {
    const href = childOf(task, "Owner")?.attrs.href;
    if (href) id = urnOf(kind.urn, href);
    track(id);
  };
  try {
    await client.act({ ...write, method: "POST", lock: undefined, started });
  } catch (error) {
    // A failed task may or may not leave the object behind.
    const all = error instanceof TaskFailed ? await listOf(client, kind, vdc.id).catch(() => undefined) : undefined;
    if (all && !all.some(({ href }) => isSameId(href, id))) track(undefined);
    throw error;
  }
  if (!id) throw new RequestError(`The task succeeded, but does not name the new ${kind.type}.`, true);
  return id;
}

/** @param check runs again if the deletion has had to wait */
export async function deleteListed(
  entity: Entity,
  kind: ListedKind,
  id: string,
  vdcHref: string,
  check?: () => Promise<void>,
): Promise<void> {
  const { client } = entity;
  try {
    await entity.write("DELETE", "", undefined, async (hasWaited) => void (hasWaited && (await check?.())));
  } catch (error) {
    if (await unlessForbidden(entity.read())) throw error;
    // A repeated request is refused once the first has worked. After our own, it is proof enough that the list lacks it.
    if (!mayHaveActed(error)) return assertGone(client, kind, id, { vdc: vdcHref, name: undefined });
    if ((await listOf(client, kind, vdcHref)).some(({ href }) => isSameId(href, id))) throw error;
  }
}

/** The values of `org` and `vdc`, and the VDC's name for the latter. */
export function inVdc(
  vdc: Vdc,
  args: Pick<Address, "vdc">,
): { values: { org: string; vdc: string }; names: Record<string, Record<string, string>> } {
  const isDeclared = args.vdc !== undefined;
  return {
    values: { org: vdc.org, vdc: isDeclared ? vdc.id : vdc.name },
    names: isDeclared ? { vdcs: { [vdc.id]: vdc.name } } : {},
  };
}

type MetadataRead = ReadContext<ApiTypes & { client: VcdClient; args: MetadataArgs }>;

/** The values of the metadata arguments, if any is needed. */
export async function metadataOf(
  context: Pick<MetadataRead, "client" | "args" | "needs" | "previous">,
  read: () => Promise<MetadataEntry[]>,
): Promise<Partial<ReturnType<typeof metadataValues>>> {
  if (!context.needs("metadata") && !context.needs("metadataEntries")) return {};
  return metadataValues([...(await read()), ...hiddenMetadata(context)], context.args);
}
