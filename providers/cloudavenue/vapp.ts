// A vApp, its networks and independent disks are Cloud Director's own, except that the connection names the organization.
import { type Definition, defineResource } from "../../kit";
import { IndependentDisk } from "../vcd/disk/definition";
import { diskOutputs, diskRules, independentDiskFields } from "../vcd/disk/fields";
import { VappOrgNetwork } from "../vcd/network/definition";
import { attachmentFields, networkOutputs, orgNetwork } from "../vcd/network/fields";
import { Vapp } from "../vcd/vapp/definition";
import { vappFields, vappOutputs, vappRules } from "../vcd/vapp/fields";
import { cloudAvenueSystem } from "./system";

const withoutOrg = <F extends { org: unknown }>({ org: _, ...rest }: F): Omit<F, "org"> => rest;

const like = ({ name, doc, kind, referencedAs, disposable, checksNew, timeoutMinutes, api }: Definition) => ({
  ...{ name, doc, kind, referencedAs, disposable, checksNew, timeoutMinutes },
  system: cloudAvenueSystem,
  api: api as never,
});

export const CloudAvenueVapp = defineResource({
  ...like(Vapp.definition),
  fields: withoutOrg(vappFields),
  outputs: vappOutputs,
  rules: vappRules,
  unique: { name: "name", within: ["vdc"] },
});

export const CloudAvenueNetwork = defineResource({
  ...like(VappOrgNetwork.definition),
  fields: { networkName: orgNetwork("orgNetworkName"), ...attachmentFields },
  outputs: networkOutputs,
  unique: { name: "networkName", within: ["vappName", "vdc"] },
  api: () => (require("../vcd/network/api") as typeof import("../vcd/network/api")).networkApi("networkName") as never,
});

export const CloudAvenueDisk = defineResource({
  ...like(IndependentDisk.definition),
  fields: withoutOrg(independentDiskFields),
  outputs: diskOutputs,
  rules: diskRules,
  unique: { name: "name", within: ["vdc"] },
});
