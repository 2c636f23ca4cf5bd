import { defineProvider } from "../../kit";
import { cloudAvenueSystem } from "./system";
import { CloudAvenueDisk, CloudAvenueNetwork, CloudAvenueVapp } from "./vapp";
import { CloudAvenueVm } from "./vm";

/** A VM in a vApp. */
export const Vm = CloudAvenueVm;
export type Vm = InstanceType<typeof Vm>;
export type VmArgs = ConstructorParameters<typeof Vm>[1];

/** A vApp, which holds VMs and their networks. */
export const Vapp = CloudAvenueVapp;
export type Vapp = InstanceType<typeof Vapp>;
export type VappArgs = ConstructorParameters<typeof Vapp>[1];

/** A network of the VDC, attached to a vApp. */
export const VappOrgNetwork = CloudAvenueNetwork;
export type VappOrgNetwork = InstanceType<typeof VappOrgNetwork>;
export type VappOrgNetworkArgs = ConstructorParameters<typeof VappOrgNetwork>[1];

/** A named disk, which outlives the VMs that it is attached to. */
export const IndependentDisk = CloudAvenueDisk;
export type IndependentDisk = InstanceType<typeof IndependentDisk>;
export type IndependentDiskArgs = ConstructorParameters<typeof IndependentDisk>[1];

/** A server and a login, for resources that should not use the stack's `cloudavenue:` config. */
export const Provider = defineProvider(cloudAvenueSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
