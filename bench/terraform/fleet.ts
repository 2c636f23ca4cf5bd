import { OCI_IDS, type Simulator } from "../../simulators";
import { PREAMBLE } from "./tofu";

const SSH_KEY = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGV4YW1wbGVleGFtcGxlZXhhbXBsZWV4YW1wbGUx deploy";

export interface Fleet {
  count: number;
  shape: string;
}

/** The instances of oracle/terraform-provider-oci issue 1924, for Terraform. */
export function configuration({ env }: Simulator, { count, shape }: Fleet): string {
  return `${PREAMBLE}
resource "oci_core_instance" "node" {
  count               = ${count}
  availability_domain = "${env.OCI_AVAILABILITY_DOMAIN}"
  compartment_id      = "${OCI_IDS.compartment}"
  display_name        = "node-\${count.index}"
  shape               = "${shape}"
  metadata            = { ssh_authorized_keys = "${SSH_KEY}" }
  freeform_tags       = { role = "worker" }
  shape_config {
    ocpus         = 2
    memory_in_gbs = 16
  }
  source_details {
    source_type = "image"
    source_id   = "${OCI_IDS.linuxImage}"
  }
  create_vnic_details {
    subnet_id        = "${OCI_IDS.privateSubnet}"
    nsg_ids          = ["${OCI_IDS.sshNsg}"]
    assign_public_ip = "false"
  }
  availability_config {
    is_live_migration_preferred = true
  }
}
`;
}

/** The arguments of one such instance for this library, without its name. */
export function instanceArgs({ env }: Simulator, shape: string): Record<string, unknown> {
  return {
    availabilityDomain: env.OCI_AVAILABILITY_DOMAIN,
    compartmentId: OCI_IDS.compartment,
    shape,
    metadata: { ssh_authorized_keys: SSH_KEY },
    freeformTags: { role: "worker" },
    shapeConfig: { ocpus: 2, memoryInGbs: 16 },
    sourceDetails: { sourceType: "image", sourceId: OCI_IDS.linuxImage },
    createVnicDetails: { subnetId: OCI_IDS.privateSubnet, nsgIds: [OCI_IDS.sshNsg], assignPublicIp: "false" },
    availabilityConfig: { isLiveMigrationPreferred: true },
  };
}

/** The same instances as a Pulumi program. */
export function program(simulator: Simulator, { count, shape }: Fleet): string {
  const args = instanceArgs(simulator, shape);
  return `const { oci } = require("pulumi-steady");
for (let i = 0; i < ${count}; i++) new oci.Instance("node-" + i, { displayName: "node-" + i, ...${JSON.stringify(args)} });
`;
}
