import type { TypesOf } from "../../../kit";
import type { VcdClient } from "../client/client";
import type { Vapp } from "../client/vms";
import type { Xml } from "../client/xml";
import type { networkFields, networkOutputs } from "./fields";

/** Where to read the network, and where to look for proof that its vApp is gone. */
type Memo = { vapp: string; vdc: string };

/** `config` is the vApp's `NetworkConfig` for this network. */
export type Attached = { readonly vapp: Vapp; readonly config: Xml };

export type NetworkTypes = TypesOf<VcdClient, typeof networkFields, typeof networkOutputs, Memo, Attached>;
