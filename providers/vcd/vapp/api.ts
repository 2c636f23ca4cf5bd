import {
  type Api,
  type CheckDeleteContext,
  type CreateContext,
  type DeleteContext,
  type ReadContext,
  type Snapshot,
  SteadyError,
  toWire,
} from "../../../kit";
import { urnOf, vappPath } from "../client/ids";
import { findVdc, vdcAt } from "../client/lookups";
import { unlessForbidden } from "../client/replies";
import { FAILED_CREATION, statusTextOf } from "../client/status";
import { getVapp, keptVapp, type Vapp, vappAtRest } from "../client/vms";
import { childOf, element, elementNames, inOrder, leaf, section, textOf, valuesIn } from "../client/xml";
import { assertGone, createListed, deleteListed, findListed, identifyListed, inVdc, metadataOf, VAPP } from "../listed";
import { AffectedVm } from "../vm/affected-vms";
import { isUndeployed } from "../vm/machine";
import { readMetadata } from "../vm/metadata-xml";
import { parentsNamed } from "../vm/parents";
import { moveDisk, readAttachments } from "../vm/sections/disks";
import { entryChanges } from "../vm/sections/entries";
import { writeMetadata } from "../vm/sections/labels";
import { productSections, readGuestProperties } from "../vm/sections/properties";
import { undeploy, vappEntity } from "./entity";
import { leaseFields, type VappArgs } from "./fields";
import { readPower, setPower } from "./power";
import type { VappTypes, VappUpdate } from "./types";

const LONG_AGO = Number.NEGATIVE_INFINITY;

async function read(context: ReadContext<VappTypes>): Promise<Snapshot<VappTypes> | undefined> {
  const { client, id, args, memo, needs, shared, previous } = context;
  const vapp = await (shared ? unlessForbidden(keptVapp(client, id)) : vappAtRest(client, id));
  if (!vapp) return void (await assertGone(client, VAPP, id, { vdc: memo.vdc, name: previous?.outputs.name }));
  const { name, body } = vapp;
  if (context.brief) return { values: { name }, raw: vapp };
  const vdc = await vdcAt(client, vapp.vdcHref);
  memo.vdc = vdc.id;

  const entity = vappEntity(client, id);
  const [products, metadata] = await Promise.all([
    needs("guestProperties") ? entity.read("/productSections") : undefined,
    metadataOf(context, () => entity.read("/metadata").then(readMetadata)),
  ]);
  const networks = (kind: string): string[] =>
    [...vapp.networks.keys()].filter((one) => vapp.networks.get(one) === kind).sort();
  const status = Number(body.attrs.status);
  // A vApp also has this status while it holds a VM that the server failed to build.
  const failedToBuild = status === FAILED_CREATION && vapp.vms.length === 0;
  const { isUndecided, ...power } = await readPower(context, vapp);
  const { values, names } = inVdc(vdc, args);
  return {
    values: {
      ...values,
      ...metadata,
      ...power,
      name,
      description: textOf(body, "Description") ?? "",
      lease: valuesIn(leaseFields, childOf(body, "LeaseSettingsSection")),
      guestProperties: products && readGuestProperties(products),
      href: client.href(vappPath(id)),
      status,
      statusText: statusTextOf(status),
      vmNames: vapp.vms.map(({ attrs }) => attrs.name ?? "").sort(),
      vappNetworkNames: networks("vapp"),
      vappOrgNetworkNames: networks("org"),
    },
    names,
    warning: vapp.expiredAt
      ? `The storage lease expired at ${vapp.expiredAt}, so the server may delete this vApp. Renew the lease.`
      : undefined,
    isUndecided,
    failedToBuild,
    unsettled: failedToBuild ? "The server failed to build this vApp." : undefined,
    raw: vapp,
  };
}

async function create(context: CreateContext<VappTypes>): Promise<string> {
  const { client, args } = context;
  const vdc = await findVdc(client, args.org, args.vdc);
  const attrs = { name: args.name, deploy: false, powerOn: false };
  const body = element("ComposeVAppParams", attrs, [leaf("Description", args.description)]);
  const href = `${vdc.href}/action/composeVApp`;
  vdc.readAt = LONG_AGO;
  return createListed(context, VAPP, vdc, { href, type: "composeVAppParams", body, rights: ["create"] });
}

async function update(context: VappUpdate): Promise<void> {
  const { client, id, patch, changes, current } = context;
  const live = current.values as Partial<VappArgs>;
  const vapp = vappEntity(client, id);
  if (patch.name !== undefined) (await vdcAt(client, current.raw.vdcHref)).readAt = LONG_AGO;
  if (patch.name !== undefined || patch.description !== undefined) {
    const body = async () => {
      const now = await vapp.read();
      return element("RecomposeVAppParams", { name: patch.name ?? now.attrs.name, deploy: !isUndeployed(now) }, [
        leaf("Description", patch.description ?? textOf(now, "Description") ?? ""),
      ]);
    };
    await vapp.write("POST", "/action/recomposeVApp", "recomposeVAppParams", body, ["create"]);
  }
  if (patch.lease) {
    const changed = changes.flatMap(({ path: [field, name = ""], to }) => (field === "lease" ? [[name, to]] : []));
    const written = toWire(leaseFields, Object.fromEntries(changed));
    await vapp.replace("/leaseSettingsSection/", (now) =>
      section("LeaseSettingsSection", inOrder(elementNames(leaseFields), now, written)),
    );
  }
  if (patch.guestProperties) {
    const changed = entryChanges(live.guestProperties, patch.guestProperties);
    await vapp.replace("/productSections", (list) => productSections(list, changed));
  }
  await writeMetadata(vapp, patch, live);
  if (patch.powerOn !== undefined) await setPower(context, patch.powerOn);
}

const isForced = ({ args, successor }: DeleteContext<VappTypes>): boolean =>
  Boolean(args.forceDestroy || successor?.forceDestroy);

function assertHoldsNone({ id }: Vapp, count: number): void {
  if (count === 0) return;
  throw new SteadyError(
    `The vApp ${id} still holds ${count} VM${count === 1 ? "" : "s"}, which would be deleted with it. Remove them first, or set ` +
      "`forceDestroy: true` and run `pulumi up` before deleting.",
  );
}

async function checkDelete(context: CheckDeleteContext<VappTypes>): Promise<void> {
  const { current, leaves, needOf } = context;
  const ids = current.raw.vms.map(({ attrs }) => urnOf("vm", attrs.href));
  for (const id of ids) {
    const need = needOf("vcd:Vm", id);
    if (need) throw new SteadyError(`The vApp ${context.id} holds the VM ${id}, and ${need}.`);
  }
  if (!isForced(context)) assertHoldsNone(current.raw, ids.filter((id) => !leaves("vcd:Vm", id)).length);
}

async function remove(context: DeleteContext<VappTypes>): Promise<void> {
  const { client, id } = context;
  const { body, vms, vdcHref } = context.current.raw;
  const vapp = vappEntity(client, id);
  // The task that a request has waited for may have been adding a VM.
  const check = async (): Promise<void> => {
    const now = isForced(context) ? undefined : await getVapp(client, id);
    if (now) assertHoldsNone(now, now.vms.length);
  };
  if (!isUndeployed(body)) await undeploy(vapp, true, check);
  for (const vm of vms) {
    const { machine } = new AffectedVm(context, id, vm);
    for (const { href } of readAttachments(await machine.read())) await moveDisk(machine, "detach", href);
  }
  await deleteListed(vapp, VAPP, id, vdcHref, check);
}

export const vappApi: Api<VappTypes> = {
  read,
  create,
  update,
  checkDelete,
  delete: remove,
  find: ({ client, args }) => findListed(client, VAPP, args),
  identify: ({ client }, given) => identifyListed(client, VAPP, given),
  lookUp: (context) => parentsNamed(context, context.current.raw.vdcHref),
  validate: async ({ client, args }) => void (await findVdc(client, args.org, args.vdc)),
};
