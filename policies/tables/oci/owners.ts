import { advisory, soleWriter } from "../ownership";
import type { Row } from "../rows";
import { page } from "./pages";

/** The server keeps one value at `path` for whatever `keys` name, so two resources that differ there undo each other. */
function onePer(type: string, path: string, ...keys: string[]): Row {
  return soleWriter(type, path, keys, page(type));
}

/** One VCN has a default of each kind, so the key is only ever compared within a type. */
const DEFAULT_OF = "manageDefaultResourceId";

export const ownerRows: readonly Row[] = [
  onePer("oci:Core/volumeBackupPolicyAssignment:VolumeBackupPolicyAssignment", "policyId", "assetId"),
  onePer("oci:ObjectStorage/objectLifecyclePolicy:ObjectLifecyclePolicy", "rules", "namespace", "bucket"),
  ...[
    onePer("oci:Core/defaultRouteTable:DefaultRouteTable", "routeRules", DEFAULT_OF),
    onePer("oci:Core/defaultSecurityList:DefaultSecurityList", "ingressSecurityRules", DEFAULT_OF),
    onePer("oci:Core/defaultSecurityList:DefaultSecurityList", "egressSecurityRules", DEFAULT_OF),
    onePer("oci:Core/defaultDhcpOptions:DefaultDhcpOptions", "options", DEFAULT_OF),
    onePer("oci:Core/routeTableAttachment:RouteTableAttachment", "routeTableId", "subnetId"),
    onePer("oci:Dns/resolver:Resolver", "rules", "resolverId"),
    onePer("oci:Dns/resolver:Resolver", "attachedViews", "resolverId"),
    onePer("oci:FileStorage/exportSet:ExportSet", "maxFsStatBytes", "mountTargetId"),
  ].map(advisory),
];
