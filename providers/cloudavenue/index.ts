import { defineProvider } from "../../kit";
import { cloudAvenueSystem } from "./system";
import { CloudAvenueVm } from "./vm";

/** A VM in a vApp. */
export const Vm = CloudAvenueVm;
export type Vm = InstanceType<typeof Vm>;
export type VmArgs = ConstructorParameters<typeof Vm>[1];

/** A server and a login, for resources that should not use the stack's `cloudavenue:` config. */
export const Provider = defineProvider(cloudAvenueSystem);
export type Provider = InstanceType<typeof Provider>;
export type ProviderArgs = NonNullable<ConstructorParameters<typeof Provider>[1]>;
