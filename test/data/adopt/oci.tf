# bench/terraform/record.ts applies this on the OCI simulator. It saves the state as oci.tfstate, and the launch
# requests as oci.launches.json. Sent in order to a fresh simulator, those make the same instances under the same ids.
terraform {
  required_providers {
    oci = { source = "registry.terraform.io/hashicorp/oci" }
  }
}

resource "oci_core_instance" "web" {
  availability_domain = "Kqzt:PHX-AD-1"
  compartment_id      = "ocid1.compartment.oc1..apps"
  display_name        = "web-1"
  shape               = "VM.Standard.E4.Flex"
  freeform_tags       = { role = "web", CostCentre = "42" }
  defined_tags        = { "Ops.Team" = "storefront", "Finance.Budget" = "b-17" }
  metadata = {
    ssh_authorized_keys = "ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIGV4YW1wbGVleGFtcGxlZXhhbXBsZWV4YW1wbGUx deploy\n"
    user_data           = base64encode("#!/bin/sh\necho hi\n")
    tier                = "bronze"
  }
  shape_config {
    ocpus         = 2
    memory_in_gbs = 24
  }
  source_details {
    source_type             = "image"
    source_id               = "ocid1.image.oc1.phx.linux8"
    boot_volume_size_in_gbs = 80
  }
  create_vnic_details {
    subnet_id      = "ocid1.subnet.oc1.phx.public"
    hostname_label = "web1"
    nsg_ids        = ["ocid1.networksecuritygroup.oc1.phx.web", "ocid1.networksecuritygroup.oc1.phx.ssh"]
  }
}

resource "oci_core_instance" "worker" {
  for_each             = toset(["blue"])
  availability_domain  = "Kqzt:PHX-AD-2"
  compartment_id       = "ocid1.compartment.oc1..apps"
  display_name         = "the \"${each.key}\" worker's `box` $${HOME}"
  shape                = "VM.Standard3.Flex"
  fault_domain         = "FAULT-DOMAIN-3"
  preserve_boot_volume = true
  extended_metadata    = { watch = jsonencode(["/srv/a.log", "/srv/b.log"]), note = "plain text" }
  shape_config {
    ocpus                     = 1
    baseline_ocpu_utilization = "BASELINE_1_2"
  }
  source_details {
    source_type             = "image"
    source_id               = "ocid1.image.oc1.phx.linux9"
    boot_volume_vpus_per_gb = 20
  }
  create_vnic_details {
    subnet_id              = "ocid1.subnet.oc1.phx.private"
    assign_public_ip       = false
    private_ip             = "10.1.0.50"
    skip_source_dest_check = true
  }
  agent_config {
    plugins_config {
      name          = "Bastion"
      desired_state = "ENABLED"
    }
  }
  availability_config {
    is_live_migration_preferred = true
  }
}

resource "oci_core_instance" "reports" {
  count               = 1
  availability_domain = "Kqzt:PHX-AD-1"
  compartment_id      = "ocid1.compartment.oc1..archive"
  display_name        = "reports"
  shape               = "VM.Standard.E2.2"
  source_details {
    source_type = "image"
    source_id   = "ocid1.image.oc1.phx.windows"
  }
  create_vnic_details {
    subnet_id        = "ocid1.subnet.oc1.phx.private"
    assign_public_ip = false
  }
}
