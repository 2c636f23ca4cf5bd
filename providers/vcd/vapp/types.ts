import type { TypesOf, UpdateContext } from "../../../kit";
import type { VcdClient } from "../client/client";
import type { Vapp } from "../client/vms";
import type { vappFields, vappOutputs } from "./fields";

/** The memo says where to look for proof that the vApp is gone. */
export type VappTypes = TypesOf<VcdClient, typeof vappFields, typeof vappOutputs, { vdc: string }, Vapp>;
export type VappUpdate = UpdateContext<VappTypes>;
