import type { TypesOf, UpdateContext } from "../../../kit";
import type { VcdClient } from "../client/client";
import type { Vapp } from "../client/vms";
import type { vappFields, vappOutputs } from "./fields";

/** The memo says where to look for proof that the vApp is gone, and which VMs were seen off under `powerOn: false`. */
export type VappTypes = TypesOf<
  VcdClient,
  typeof vappFields,
  typeof vappOutputs,
  { vdc: string; stopped: string[] | undefined },
  Vapp
>;
export type VappUpdate = UpdateContext<VappTypes>;
