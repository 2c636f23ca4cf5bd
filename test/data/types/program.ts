import * as pulumi from "@pulumi/pulumi";
import { awx, cloudavenue, oci, vcd, vra } from "pulumi-steady";
import { Host, type HostArgs } from "pulumi-steady/awx";
import { TestStack } from "pulumi-steady/testing";

const lan: vcd.VmNetworkArgs = { name: "lan", ipAllocationMode: "POOL" };
export const vm = new vcd.Vm("a", { name: "a", vappName: "shop", networks: [lan] });
export const ip: pulumi.Output<string | undefined> = vm.networks[0].ip;
export const networks = vm.networks;
export const whole: pulumi.Output<vcd.VmNetwork[] | undefined> = vm.networks;
export const count = pulumi.all([vm.networks, vm.name]).apply(([all, name]) => `${name}: ${all?.length}`);
export const copy = new vcd.VappVm("b", { name: "b", networks: vm.networks, customization: vm.customization });
// @ts-expect-error: the list may be absent
vm.networks.apply((all) => all.length);

export const orange = cloudavenue.Vm.get("a", "id").resource.networks[0].ip;
export const instance: oci.core.Instance = oci.core.Instance.get("a", "id");
export const privateIp = instance.createVnicDetails.privateIp;
export const first = vra.Deployment.get("a", "id").resources[0].name;

export const provider = new awx.Provider("a", { host: "localhost", insecure: true });
export const inventory = new awx.Inventory("a", { name: "a", organizationId: 1 }, { provider });
export const group = new awx.InventoryGroup("a", { name: "a", inventoryId: inventory.id });
export const host = new Host("a", { name: vm.name, inventory: inventory, groups: [group, "web", 3] });
export const classes = { Host, Vm: vcd.Vm, Provider: awx.Provider };
// @ts-expect-error: a group is no inventory
new Host("a", { name: "a", inventory: group });
// @ts-expect-error: no such argument
new Host("a", { name: "a", inventory, descripton: "" });
// @ts-expect-error: an inventory needs an organization
new awx.Inventory("a", { name: "a" });

// How programs use the names that 0.1.0 exported.
export interface ServerArgs extends HostArgs {
  rack: string;
}
export const extended = ({ rack, ...args }: ServerArgs) => new Host(rack, args);
export const unnamed = (args: Omit<HostArgs, "name">) => new Host("a", { ...args, name: "a" });
export const generic = <Args extends HostArgs>(args: Args): Host => new Host("a", args);
export const byId: ConstructorParameters<typeof Host>[1] = { name: "a", inventoryId: 1 } satisfies HostArgs;
export const plain: Record<string, unknown> = byId;
export const instanceOf = (value: unknown): InstanceType<typeof Host> | false => value instanceof Host && value;
export class Server extends Host {
  constructor(name: string) {
    super(name, { name, inventory });
  }
}
export type Names = [
  [awx.InventoryArgs, awx.GroupArgs, awx.InventoryGroup, awx.InventoryGroupArgs, awx.InventorySourceArgs],
  [vcd.VmArgs, vcd.VappVm, vcd.VappVmArgs, cloudavenue.VmArgs, vra.DeploymentArgs],
  [oci.InstanceArgs, oci.core.InstanceArgs, oci.Provider, oci.ProviderArgs],
];
export const declare = (stack: TestStack) => stack.declare("a", awx.Inventory, { name: "a", organization: 1 });
