import { defineProvider } from "../../kit";
import { IndependentDisk as DiskClass } from "./disk/definition";
import { VappOrgNetwork as NetworkClass } from "./network/definition";
import { vcdSystem } from "./system";
import { Vapp as VappClass } from "./vapp/definition";
import { Vm as VmClass } from "./vm/definition";

/** A VM, in a vApp or standalone. */
export const Vm = VmClass;
export type Vm = InstanceType<typeof Vm>;
export type VmArgs = ConstructorParameters<typeof Vm>[1];

export { Vm as VappVm, type VmArgs as VappVmArgs };

/** A vApp, which holds VMs and their networks. */
export const Vapp = VappClass;
export type Vapp = InstanceType<typeof Vapp>;
export type VappArgs = ConstructorParameters<typeof Vapp>[1];

/** A network of the VDC, attached to a vApp. */
export const VappOrgNetwork = NetworkClass;
export type VappOrgNetwork = InstanceType<typeof VappOrgNetwork>;
export type VappOrgNetworkArgs = ConstructorParameters<typeof VappOrgNetwork>[1];

/** A named disk, which outlives the VMs that it is attached to. */
export const IndependentDisk = DiskClass;
export type IndependentDisk = InstanceType<typeof IndependentDisk>;
export type IndependentDiskArgs = ConstructorParameters<typeof IndependentDisk>[1];

/** A server and a login, for resources that should not use the stack's `vcd:` config. */
export const Provider = defineProvider(vcdSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
