import assert from "node:assert/strict";
import { adopted, bridged, managed, stackExport, tfstate } from "./adopt-support";

const urn = (kind) => `urn:vcloud:${kind}:33333333-cccc-4ccc-8ccc-000000000001`;
const declaredBy = (state) =>
  Object.values(adopted(state).declared).map(({ token, args, options }) => [token, options.import, args]);

describe("adopt, on vApps, their networks and independent disks", () => {
  it("declares what Terraform's state shows to be configured", () => {
    const entry = (key) => ({
      key,
      value: "x",
      type: "MetadataStringValue",
      user_access: "READWRITE",
      is_system: false,
    });
    const state = tfstate(
      managed("vcd_vapp", "app", {
        ...{ id: urn("vapp"), name: "app", description: "", power_on: false, status: 4, vm_names: ["web"] },
        lease: [{ runtime_lease_in_sec: 0, storage_lease_in_sec: 86_400 }],
        metadata: { team: "x" },
        metadata_entry: [entry("team"), entry("vapp.origin.name")],
      }),
      managed("vcd_vapp_org_network", "net", {
        ...{ id: urn("network"), vapp_name: "app", org_network_name: "lan" },
        ...{ is_fenced: false, retain_ip_mac_enabled: false, reboot_vapp_on_removal: true },
      }),
      managed("vcd_independent_disk", "disk", {
        ...{ id: urn("disk"), name: "logs", size_in_mb: 1024, bus_type: "SCSI", bus_sub_type: "lsilogic" },
        ...{ storage_profile: "gold", sharing_type: "None", iops: 0, is_attached: true, metadata: {} },
      }),
    );
    const lease = { runtimeLeaseInSec: 0, storageLeaseInSec: 86_400 };
    assert.deepEqual(declaredBy(state), [
      ["vcd:Vapp", urn("vapp"), { name: "app", lease, metadataEntries: [{ key: "team", value: "x" }] }],
      ["vcd:VappOrgNetwork", urn("network"), { orgNetworkName: "lan", vappName: "app", rebootVappOnRemoval: true }],
      ["vcd:IndependentDisk", urn("disk"), { name: "logs", sizeInMb: 1024, busType: "SCSI", busSubType: "lsilogic" }],
    ]);
  });

  it("ties a Cloud Avenue network to its vApp", () => {
    const state = stackExport(
      bridged("cloudavenue:index/vappOrgNetwork:VappOrgNetwork", "net", urn("network"), {
        vappId: urn("vapp"),
        networkName: "lan",
      }),
      bridged("cloudavenue:index/vapp:Vapp", "app", urn("vapp"), { name: "app", guestProperties: { role: "web" } }),
    );
    assert.deepEqual(declaredBy(state), [
      ["cloudavenue:Vapp", urn("vapp"), { name: "app", guestProperties: { role: "web" } }],
      ["cloudavenue:VappOrgNetwork", urn("network"), { networkName: "lan", vappName: urn("vapp") }],
    ]);
    assert.match(adopted(state).text, /vappName: appVapp\.id/);
  });
});
