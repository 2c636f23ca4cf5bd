/** Where sources disagree or are silent, each possible behaviour is a dialect. */
export const DIALECTS = {
  "store-customization": "customization settings are stored while customization is disabled",
  "ignore-customization": "while customization is disabled, writes to its settings succeed and change nothing",
  "hide-embedded-passwords": "only the customization section's own URL shows passwords",
  "hide-passwords": "no reply shows guest passwords",
  "thin-children": "a vApp lists its VMs without their sections",
  "trim-script": "white space around a customization script is dropped",
  "public-host": "hrefs name a host other than the one dialled",
  "slow-tasks": "a task takes 300 ms, however often it is polled",
  "late-errors": "a write that cannot be applied is accepted, and fails in its task",
  "vapp-wide-lock": "a task on one VM makes its whole vApp busy",
  "api-37.0":
    "Cloud Director 10.4.0: no firmware, boot retry, secure boot or origin metadata, and no extra config shown",
  "api-36.1": "Cloud Director 10.3.1: the same, and a disk's IOPS in their older form",
  "admin-links": "a vApp links to the administrators' view of its VDC",
  "least-rights": "the user has only the least rights, and sees only the vApps that are shared with it",
  "no-iops-right": "disks show no IOPS, and setting them is forbidden",
  "lagging-queries": "queries for VMs and vApps run a second behind tasks",
  "case-blind-queries": "== in a query ignores letter case",
  "extra-elements": "replies hold elements that no schema lists, which are refused when sent back",
  "other-prefixes": "replies use generated namespace prefixes and no default namespace",
  "expired-403": "an expired login answers 403",
  "revoke-on-reuse": "a spent service account token revokes the account's grant",
  "tag-tasks": "writing a VM's security tags answers 202 with a task",
  "fast-provisioning": "a template's disks cannot grow until the VM is consolidated",
  "origin-is-vm": "vm.origin.id names the template's VM, not the template",
} as const;

export type VcdDialect = keyof typeof DIALECTS;
