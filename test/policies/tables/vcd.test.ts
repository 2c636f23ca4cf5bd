import assert from "node:assert/strict";
import { evaluate } from "../../../policies/index";
import type { Resource } from "../../../policies/model";

type Props = Record<string, unknown>;
/** What it is, the finding's level and path, a stack that draws it, and one that settles. */
type Case = [string, string, Resource[], Resource[]];

const of =
  (type: string) =>
  (props: Props, rest: Partial<Resource> = {}): Resource[] => [{ type, name: "it", props, ...rest }];
const other = (type: string, props: Props, dependent?: string): Resource[] => [
  { type, name: "other", props, propertyDependencies: dependent ? { [dependent]: ["it"] } : {} },
];
const ignoring = (...ignoreChanges: string[]) => ({ opts: { ignoreChanges } });

/** A case in which the same builder makes both stacks. */
function pair<T>(title: string, finding: string, make: (value: T) => Resource[], bad: T, good: T): Case {
  return [title, finding, make(bad), make(good)];
}

const vm = of("vcd:index/vappVm:VappVm");
const guest = (customization: Props) => vm({ customization });
const nic = (network: Props) => vm({ networks: [network] });
const firewall = "vcd:index/nsxtFirewall:NsxtFirewall";
const avenue = of("cloudavenue:index/vm:Vm");
const avenueGuest = (customization: Props) => avenue({ settings: { customization } });
const deployment = of("vra:index/deployment:Deployment");
const inventory = of("awx:index/inventory:Inventory");
const host = of("awx:index/host:Host");
const source = (props: Props) =>
  of("awx:index/inventorySource:InventorySource")({ inventoryId: 4, sourceVars: "{}", ...props });
const instance = of("oci:Core/instance:Instance");
const defaultList = "oci:Core/defaultSecurityList:DefaultSecurityList";

const cases: Record<string, Case[]> = {
  vcd: [
    pair(
      "dormant setting",
      "advisory customization.autoGeneratePassword",
      (enabled) => guest({ enabled, autoGeneratePassword: false }),
      false,
      true,
    ),
    pair(
      "dormant script",
      "advisory customization.initscript",
      (initscript) => guest({ enabled: false, force: false, initscript }),
      "true",
      "",
    ),
    pair(
      "password not allowed",
      "mandatory customization.autoGeneratePassword",
      (allowLocalAdminPassword) => guest({ enabled: true, autoGeneratePassword: true, allowLocalAdminPassword }),
      false,
      true,
    ),
    pair("forced customization", "mandatory customization.force", (force) => guest({ force }), true, false),
    pair(
      "BIOS setup",
      "mandatory bootOptions.enterBiosSetupOnNextBoot",
      (powerOn) => vm({ powerOn, bootOptions: { enterBiosSetupOnNextBoot: true } }),
      true,
      false,
    ),
    pair("shares", "advisory cpuShares", (cpuPriority) => vm({ cpuPriority, cpuShares: 500 }), "HIGH", "CUSTOM"),
    pair(
      "pool address",
      "advisory networks[0].ip",
      (ipAllocationMode) => nic({ ipAllocationMode, ip: "192.0.2.4" }),
      "POOL",
      "MANUAL",
    ),
    pair(
      "NIC with no network",
      "advisory networks[0].ipAllocationMode",
      (connected) => nic({ ipAllocationMode: "NONE", connected }),
      true,
      false,
    ),
    pair(
      "origin key",
      'advisory metadata["vm.origin.id"]',
      (key) => vm({ metadata: { [key]: "x" } }),
      "vm.origin.id",
      "origin",
    ),
    pair("tag case", "mandatory securityTags[0]", (tag) => vm({ securityTags: [tag] }), "Web", "web"),
    pair(
      "two firewalls",
      "mandatory edgeGatewayId",
      (edgeGatewayId) => [
        ...of(firewall)({ edgeGatewayId: "a", rules: [{ name: "x" }] }),
        ...other(firewall, { edgeGatewayId, rules: [{ name: "y" }] }),
      ],
      "a",
      "b",
    ),
  ],
  cloudavenue: [
    pair(
      "dormant setting",
      "advisory settings.customization.autoGeneratePassword",
      (enabled) => avenueGuest({ enabled, autoGeneratePassword: false }),
      false,
      true,
    ),
    pair<Props>(
      "off by default",
      "advisory settings.customization.initScript",
      avenueGuest,
      { initScript: "true" },
      { hostname: "web1", force: false },
    ),
    pair<Props>(
      "password not allowed by default",
      "advisory settings.customization.autoGeneratePassword",
      (more) => avenueGuest({ enabled: true, autoGeneratePassword: true, ...more }),
      {},
      { allowLocalAdminPassword: true },
    ),
    pair<Props>(
      "lone NIC",
      "advisory resource.networks",
      (network) => avenue({ resource: { networks: [network] } }),
      { type: "org" },
      { type: "org", isPrimary: true },
    ),
  ],
  vra: [
    pair(
      "key order",
      "advisory inputs.disk",
      (disk) => deployment({ inputs: { disk, note: "[draft] one" } }),
      '{"size":1,"fs":"xfs"}',
      '{"fs":"xfs","size":1}',
    ),
    pair<Props>(
      "inline content",
      "advisory inputs.ports",
      (from) => deployment({ ...from, inputs: { ports: "[80, 443]" } }),
      { blueprintId: "b" },
      { blueprintContent: "resources: {}" },
    ),
    pair("boolean", "advisory inputs.backup", (backup) => deployment({ inputs: { backup } }), "True", "true"),
    pair(
      "reason",
      "advisory reason",
      (description) => deployment({ catalogItemId: "c", reason: "shop", description }),
      "web",
      "shop",
    ),
  ],
  awx: [
    pair<Props>(
      "no variables",
      "advisory variables",
      inventory,
      { organizationId: "1" },
      { organizationId: "1", variables: "{}" },
    ),
    pair(
      "variables left to others",
      "advisory variables",
      (ignored) => inventory({ variables: "" }, ignoring(ignored)),
      "description",
      "variables",
    ),
    pair(
      "final newline",
      "advisory variables",
      (reference) => host({ [reference]: 4, variables: "a: 1\n" }),
      "inventory",
      "inventoryId",
    ),
    pair(
      "final block",
      "advisory variables",
      (variables) => host({ inventoryId: 4, variables }),
      "a: |\n  x\n",
      "a: |\n  x\nb: 1\n",
    ),
    pair(
      "source variables",
      "advisory sourceVars",
      (sourceVars) => source({ sourceVars }),
      "---\na: 1\n",
      "a: 1\nb: 2\n",
    ),
    pair("port in a name", "advisory name", (name) => host({ name }), "db:2222", "fe80::1"),
    pair("description", "advisory description", (description) => host({ description }), "web\n", "web"),
    pair(
      "encoded filter",
      "advisory hostFilter",
      (hostFilter) => inventory({ hostFilter, variables: "{}" }),
      "name=a%20b",
      'name="a b"',
    ),
    pair("obsolete field", "advisory groupBy", (groupBy) => source({ groupBy }), "region", ""),
  ],
  oci: [
    pair(
      "tag variable",
      'advisory createVnicDetails.definedTags["ops.at"]',
      (value) => instance({ createVnicDetails: { definedTags: { "ops.at": value } } }),
      `\${oci.datetime}`,
      "noon",
    ),
    pair<Props>(
      "empty tags",
      "advisory definedTags",
      of("oci:ObjectStorage/bucket:Bucket"),
      { definedTags: {} },
      { freeformTags: {} },
    ),
    pair(
      "fixed shape",
      "advisory shapeConfig.ocpus",
      (ocpus) => instance({ shape: "VM.Standard.E2.2", shapeConfig: { ocpus, memoryInGbs: 16 } }),
      1,
      2,
    ),
    pair(
      "appliance",
      "advisory agentConfig",
      (shape) => instance({ shape, agentConfig: { isMonitoringDisabled: true } }),
      "VM.PCAStandard1.Flex",
      "VM.Standard.E4.Flex",
    ),
    pair(
      "rule options",
      "advisory ingressSecurityRules[0].tcpOptions",
      (protocol) => of(defaultList)({ ingressSecurityRules: [{ protocol, tcpOptions: { min: 22, max: 22 } }] }),
      "17",
      "6",
    ),
    pair(
      "two default lists",
      "advisory egressSecurityRules",
      (id) => [
        ...of(defaultList)({ manageDefaultResourceId: "a", egressSecurityRules: [{ protocol: "6" }] }),
        ...other(defaultList, { manageDefaultResourceId: id, egressSecurityRules: [{ protocol: "all" }] }),
      ],
      "a",
      "b",
    ),
    pair(
      "attached route table",
      "advisory routeTableId",
      (routeTableId) => [
        ...of("oci:Core/subnet:Subnet")({ routeTableId: "a" }),
        ...other("oci:Core/routeTableAttachment:RouteTableAttachment", { subnetId: "s", routeTableId }, "subnetId"),
      ],
      "b",
      "a",
    ),
    pair(
      "autoscaled pool",
      "advisory size",
      (ignored) => [
        ...of("oci:Core/instancePool:InstancePool")({ size: 2 }, ignoring(ignored)),
        ...other(
          "oci:Autoscaling/autoScalingConfiguration:AutoScalingConfiguration",
          { autoScalingResources: { id: "p" } },
          "autoScalingResources",
        ),
      ],
      "displayName",
      "size",
    ),
    pair(
      "backup schedule",
      "advisory schedules[0].dayOfWeek",
      (period) =>
        of("oci:Core/volumeBackupPolicy:VolumeBackupPolicy")({
          schedules: [{ period, offsetType: "STRUCTURED", dayOfWeek: "MONDAY" }],
        }),
      "ONE_DAY",
      "ONE_WEEK",
    ),
    pair(
      "free database",
      "advisory cpuCoreCount",
      (isFreeTier) => of("oci:Database/autonomousDatabase:AutonomousDatabase")({ isFreeTier, cpuCoreCount: 2 }),
      true,
      false,
    ),
  ],
};

for (const [provider, list] of Object.entries(cases)) {
  describe(`policy table of ${provider}`, () => {
    for (const [title, finding, failing, settling] of list) {
      it(title, async () => {
        const found = new Set((await evaluate(failing)).map(({ level, path }) => `${level} ${path}`));
        assert.deepEqual([...found], [finding]);
        assert.deepEqual(await evaluate(settling), []);
      });
    }
  });
}
