import type { Output } from "@pulumi/pulumi";
import type * as cloudavenue from "../../../providers/cloudavenue";
import type * as vcd from "../../../providers/vcd";

type Is<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;
type Inside<T> = T extends Output<infer Value> ? NonNullable<Value> : never;

// This file is compiled, never run.

export const plain: vcd.VmArgs[] = [
  { name: "a", vappId: "x", cpus: 2, networks: [{ name: "lan", ipAllocationMode: "POOL" }] },
  { name: "a", customization: { enabled: true }, disks: [{ name: "data" }], allowReplace: true },
  // @ts-expect-error: the name is required
  { cpus: 2 },
  // @ts-expect-error: a disk needs its place
  { name: "a", internalDisks: [{ sizeInMb: 1 }] },
  // @ts-expect-error: no such setting
  { name: "a", customization: { hostname: "a" } },
];

export const nested: cloudavenue.VmArgs[] = [
  { name: "a", vappId: "x", resource: { cpusCores: 2, networks: [{ name: "lan" }] }, state: { powerOn: true } },
  { name: "a", settings: { customization: { hostname: "a", initScript: "true", enabled: true } } },
  // @ts-expect-error: it belongs in `resource`
  { name: "a", cpus: 2 },
  // @ts-expect-error: not a flag
  { name: "a", settings: { customization: { enabled: 1 } } },
];

export const outputs: true[] = [
  true satisfies Is<vcd.Vm["primaryIp"], Output<string | undefined>>,
  true satisfies Is<Inside<vcd.Vm["networks"]>[number]["ip"], string | undefined>,
  true satisfies Is<Inside<cloudavenue.Vm["resource"]>["memory"], number | undefined>,
];
