import { oci } from "pulumi-steady";

const { OCI_AVAILABILITY_DOMAIN = "", OCI_COMPARTMENT_ID = "", OCI_IMAGE_ID, OCI_SUBNET_ID } = process.env;

const web = new oci.Instance("web", {
  displayName: "web",
  availabilityDomain: OCI_AVAILABILITY_DOMAIN,
  compartmentId: OCI_COMPARTMENT_ID,
  shape: "VM.Standard.E4.Flex",
  shapeConfig: { ocpus: 1, memoryInGbs: 8 },
  sourceDetails: { sourceType: "image", sourceId: OCI_IMAGE_ID },
  createVnicDetails: { subnetId: OCI_SUBNET_ID },
});

export const address = web.privateIp;
