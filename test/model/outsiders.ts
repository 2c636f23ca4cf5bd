// What someone else does to the servers between two commands.
import type { Apply, Change, Context } from "./edits";
import { defined, type Edit, KINDS, keyOf, keysOf, type Live } from "./kinds";
import { addCredential } from "./kinds/awx";
import { idIn, trackedBy } from "./program";
import { managedIn } from "./state";
import { knownObject } from "./world";

const OTHER_ORGANIZATION = 2;

/** An act on the object that an entry stands for, once that is whole. It has applied unless it returns false. */
const onObject =
  (act: (live: Live, context: Context, change: Change) => unknown): Apply =>
  async (context, change) => {
    const { world, entry } = context;
    const live = entry && world.objectOf(entry);
    if (!live || live.unbuilt || !world.oracle.finished.has(keyOf(live)) || world.hidden.has(keyOf(live))) return false;
    return (await world.outside(() => act(live, context, change))) !== false;
  };

const edit = ({ world }: Context, live: Live, change: Edit) => KINDS[live.kind].edit(world.servers, live, change);

async function create({ world }: Context, { kind, to, values }: Change, parent: string | undefined): Promise<void> {
  const id = await world.outside(() => KINDS[kind].create(world.servers, values, parent && idIn(parent)));
  world.program.entries.push(knownObject(to, world.store.get(keyOf({ kind, id }))));
}

export const OUTSIDERS: Record<string, Apply> = {
  /** On a deployment whose creation failed, this is the Update with which an operator repairs it. */
  async theirKey(context, change) {
    const { world, entry } = context;
    const write = (live: Live) => edit(context, live, { keys: { theirs1: change.value } });
    const live = entry && world.objectOf(entry);
    if (live?.kind !== "deployment" || !live.unbuilt) return onObject(write)(context, change);
    await world.outside(() => write(live));
    return true;
  },
  theyDisable: onObject(
    (live, { world }) =>
      live.kind === "host" && world.servers.awx.call("PATCH", `hosts/${live.id}/`, { enabled: false }),
  ),
  theyEdit: onObject(async (live, context, { field, value, follow }) => {
    const { entry } = context;
    if (!KINDS[entry.kind].fields.includes(field) && field !== "injected") return false;
    const isKey = !["name", "text", "size"].includes(field);
    const keys = field === "injected" ? { injected: value } : keysOf({ inner: live.values.inner, [field]: value });
    await edit(context, live, isKey ? { keys: defined(keys) } : { [field]: value });
    if (follow && field !== "injected") Object.assign(entry.values, { [field]: value });
    return true;
  }),
  async theyCreate(context, change) {
    const { world, other } = context;
    const { isContent } = KINDS[change.kind];
    const inventory = other?.kind === "inventory" && world.objectOf(other);
    if (context.program.get(change.to) || (isContent && (!inventory || inventory.values.build))) return false;
    await create(context, change, isContent ? keyOf(inventory) : undefined);
    return true;
  },
  theyDelete: onObject((live, { world }, { how }) => KINDS[live.kind].remove(world.servers, live, how !== "purge")),
  /** They delete or rename the object, and make another under its name. */
  async theyPutNamesake(context, change) {
    const { world, program, entry } = context;
    const live = entry && world.objectOf(entry);
    const clear = change.how === "delete" ? OUTSIDERS.theyDelete : OUTSIDERS.theyEdit;
    if (program.get(change.to) || !(await clear(context, { ...change, field: "name" }))) return false;
    await create(context, { ...change, kind: entry.kind, values: { name: live.values.name } }, live.parent);
    return true;
  },
  /** An Update in the portal fails, and perhaps a later action succeeds. */
  theirUpdateFails: onObject((live, { world, entry }, { value, how, follow }) => {
    if (live.kind !== "deployment" || !trackedBy(entry, world.state)) return false;
    const { vra } = world.servers.vra;
    vra.editDeployment(live.id, { inputs: { cores: value }, failure: "No host has room." });
    if (how === "power") for (const action of ["PowerOff", "PowerOn"]) vra.runAction(live.id, `Deployment.${action}`);
    if (follow) entry.values.size = Number(value);
    return true;
  }),
  /** A source is pointed at another organization's credential of the same name. */
  theySwapCredential: onObject(async (live, { world: { servers } }) => {
    if (live.kind !== "source" || !live.values.credential) return false;
    const credential = await addCredential(servers.awx, OTHER_ORGANIZATION);
    return servers.awx.call("PATCH", `inventory_sources/${live.id}/`, { credential });
  }),
  loseAccess: onObject((live, { world }) => {
    return managedIn(world.state).some(({ key }) => key === keyOf(live)) && world.hide(keyOf(live), true);
  }),
  async regainAccess({ world }) {
    const wasLost = world.hidden.size > 0;
    await world.restoreAccess();
    return wasLost;
  },
};
