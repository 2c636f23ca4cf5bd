import type { Mapping } from "../types";
import { awxMappings } from "./awx";
import { ociInstance } from "./oci";
import { cloudAvenueVm, vappMappings, vcdStandaloneVm, vcdVappVm } from "./vcd";
import { vraDeployment } from "./vra";

const all = [...awxMappings, ociInstance, cloudAvenueVm, vcdStandaloneVm, vcdVappVm, ...vappMappings, vraDeployment];

/** By Terraform type, and by bridged type token. */
export const mappings: ReadonlyMap<string, Mapping> = new Map(
  all.flatMap((mapping) => mapping.types.map((type) => [type, mapping] as const)),
);
