import type { Table } from "../rows";
import { customizationRows, isOrAbsent } from "../vcd/customization";

const REPOSITORY = "https://github.com/orange-cloudavenue/terraform-provider-cloudavenue";
const VM = "cloudavenue:index/vm:Vm";
const SECURITY_TAG = "cloudavenue:index/vmSecurityTag:VmSecurityTag";

/** Orange's provider, named as `pulumi package add terraform-provider` names things. It has no SDK on npm. */
export const table: Table = {
  sdks: [],
  rows: [
    ...customizationRows({ type: VM, at: "settings.customization", script: "initScript", leftOut: "off" }),
    {
      cause: "server-default",
      type: VM,
      path: "resource.networks",
      when: [{ above: 0, below: 2 }, isOrAbsent("resource.networks[0].isPrimary", false)],
      why: "The server makes the only NIC primary, and isPrimary defaults to false.",
      fix: "Set isPrimary to true on the NIC.",
      source: `${REPOSITORY}/issues/729`,
    },
    {
      cause: "empty-value",
      type: [VM, "cloudavenue:index/vapp:Vapp"],
      path: "description",
      when: [{ empty: true }],
      why: "An empty description reads back as absent.",
      fix: "Leave the description out.",
      source: `${REPOSITORY}/issues/728`,
    },
    {
      cause: "double-owner",
      type: SECURITY_TAG,
      path: "vmIds",
      // The bridge renames an input called `id` after its resource.
      with: {
        type: SECURITY_TAG,
        on: [
          [
            { path: "vmSecurityTagId", caseless: true },
            { path: "vmSecurityTagId", caseless: true },
          ],
        ],
        unlessSame: ["vmIds", "vmIds"],
      },
      source: `${REPOSITORY}/blob/main/docs/resources/vm_security_tag.md`,
    },
  ],
};
