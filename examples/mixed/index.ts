import * as oracle from "@pulumi/oci";
import { oci } from "pulumi-steady";

const { OCI_COMPARTMENT_ID: compartmentId = "", OCI_VCN_ID: vcnId = "", OCI_SUBNET_ID: subnetId } = process.env;

const group = new oracle.core.NetworkSecurityGroup("group", { compartmentId, vcnId, displayName: "web" });

const web = new oci.Instance("web", {
  displayName: "web",
  availabilityDomain: 1,
  compartmentId,
  shape: "VM.Standard.E4.Flex",
  shapeConfig: { ocpus: 1, memoryInGbs: 8 },
  sourceDetails: { instanceSourceImageFilterDetails: { operatingSystem: "Oracle Linux", operatingSystemVersion: "9" } },
  createVnicDetails: { subnetId, nsgIds: [group.id], assignPublicIp: false },
});

const reserved = new oracle.core.PublicIp("address", {
  compartmentId,
  lifetime: "RESERVED",
  privateIpId: web.privateIpId,
});

export const address = reserved.ipAddress;
