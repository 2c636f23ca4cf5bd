import { defineProvider } from "../../kit";
import { vcdSystem } from "./system";
import { Vm as VmClass } from "./vm/definition";

/** A VM, in a vApp or standalone. */
export const Vm = VmClass;
export type Vm = InstanceType<typeof Vm>;
export type VmArgs = ConstructorParameters<typeof Vm>[1];

export { Vm as VappVm, type VmArgs as VappVmArgs };

/** A server and a login, for resources that should not use the stack's `vcd:` config. */
export const Provider = defineProvider(vcdSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
