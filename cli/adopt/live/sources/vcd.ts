import type { VcdClient } from "../../../../providers/vcd/client/client";
import { urnOf } from "../../../../providers/vcd/client/ids";
import { entitiesIn, findVapp, findVdc, vappsIn } from "../../../../providers/vcd/client/lookups";
import { keptVapp } from "../../../../providers/vcd/client/vms";
import { childrenOf } from "../../../../providers/vcd/client/xml";
import { idOf, parentOf } from "../../../../providers/vcd/network/section";
import { drop, mapsIn } from "../../values";
import type { Listing, Source } from "../types";

/** @param networkOutput the class's name for the network that a `VappOrgNetwork` attaches */
async function listVapp(
  client: VcdClient,
  listing: Listing,
  memo: { vdc: string; vapp: string },
  networkOutput: string,
): Promise<void> {
  const { id, name, standalone, vms, networkSection } = await keptVapp(client, memo.vapp);
  for (const { attrs } of vms) listing.add({ type: "Vm", id: urnOf("vm", attrs.href), name: attrs.name ?? "", memo });
  if (standalone) return;
  listing.add({ type: "Vapp", id, name, memo: { vdc: memo.vdc } });
  for (const config of childrenOf(networkSection, "NetworkConfig")) {
    const { networkName } = config.attrs;
    const handle = { key: `network ${id} ${networkName}`, output: networkOutput };
    if (parentOf(config))
      listing.add({ type: "VappOrgNetwork", id: idOf(config), name: `${name}-${networkName}`, memo, handle });
    else if (networkName !== "none")
      listing.skip(
        `The network "${networkName}" of the vApp "${name}"`,
        "there is no resource for a vApp's own network",
      );
  }
}

export const cloudDirectorSource = (isCloudAvenue: boolean): Source<VcdClient> => ({
  filters: isCloudAvenue ? ["vdc", "vapp"] : ["organization", "vdc", "vapp"],
  async list(client, filter, listing) {
    const vdc = await findVdc(client, filter.organization, filter.vdc);
    const vapps = new Map<string, string | undefined>();
    if (filter.vapp !== undefined) vapps.set(await findVapp(client, vdc, filter.vapp), filter.vapp);
    else {
      for (const { href, name = "" } of entitiesIn(vdc.body, "disk"))
        listing.add({
          type: "IndependentDisk",
          id: urnOf("disk", href),
          name,
          handle: { key: `disk ${name}`, output: "name" },
        });
      for (const { href, name } of vappsIn(vdc.body)) vapps.set(urnOf("vapp", href), name);
      // The VDC need not list the hidden vApps of standalone VMs.
      await listing.part("The standalone VMs", async () => {
        for (const { container, containerName } of await client.query("vm", { vdc: vdc.href, isVAppTemplate: "false" }))
          vapps.set(urnOf("vapp", container), containerName);
      });
    }
    const output = isCloudAvenue ? "networkName" : "orgNetworkName";
    await Promise.all(
      [...vapps].map(([vapp, name]) =>
        listing.part(`The vApp "${name}"`, () => listVapp(client, listing, { vdc: vdc.id, vapp }, output)),
      ),
    );
  },
  // The first repeats `internalDisks`. The second is mostly the hypervisor's own, and changes by itself.
  undeclared: ["overrideTemplateDisks", "setExtraConfigs"],
  prune(args, { type, reading: { live, raw } }, { organization, vdc }) {
    drop(args, ...(organization ? [] : ["org"]), ...(vdc ? [] : ["vdc"]));
    if (type !== "Vm") return undefined;
    if (live.vmType === "vcd_vm") drop(args, "vappName");
    for (const disk of mapsIn(args.internalDisks))
      drop(
        disk,
        "diskId",
        "thinProvisioned",
        ...(disk.storageProfile === live.storageProfile ? ["storageProfile"] : []),
      );
    const isStandalone = (raw as { values?: { vmType?: string } }).values?.vmType === "vcd_vm";
    return isCloudAvenue && isStandalone ? "it is in no vApp; read it with --from vcd" : undefined;
  },
  handleAt(path, name, { memo }) {
    if (path.at(-1) !== "name") return undefined;
    return path.at(-3) === "networks"
      ? `network ${memo?.vapp} ${name}`
      : path.at(-3) === "disks"
        ? `disk ${name}`
        : undefined;
  },
});
