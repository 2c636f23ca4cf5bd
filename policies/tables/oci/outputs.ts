import type { OutputsRow } from "../rows";
import { INSTANCE, ISSUES, page } from "./pages";

/** The modules in which no type takes `systemTags` as an input. */
const SYSTEM_TAGS_ARE_OUTPUTS = `
  Adm AiDocument AiLanguage AiVision Analytics AnnouncementsService ApiGateway ApmTraces Artifacts Bastion
  BigDataService CapacityManagement CloudGuard CloudMigrations ClusterPlacementGroups ComputeCloud
  ContainerEngine Core Database DatabaseManagement DatabaseMigration DatabaseTools DataCatalog DataFlow DataSafe
  Dblm DelegateAccessControl DemandSignal DevOps DisasterRecovery Email FileStorage FleetAppsManagement
  FleetSoftwareUpdate GenerativeAi GoldenGate Jms LicenseManager LoadBalancer ManagementAgent
  ManagementDashboard Marketplace MediaServices MeteringComputation Mysql NetworkFirewall NetworkLoadBalancer
  Nosql Oce Opa Optimizer OsManagementHub Queue RecoveryMod Redis ResourceManager ResourceScheduler Sch
  SecurityAttribute ServiceCatalog StackMonitoring Vbs VisualBuilder VnMonitoring VulnerabilityScanning Zpr
`;

export const outputs: readonly OutputsRow[] = [
  { type: "oci:*", outputs: ["timeCreated"], source: page(INSTANCE) },
  {
    type: SYSTEM_TAGS_ARE_OUTPUTS.trim()
      .split(/\s+/)
      .map((module) => `oci:${module}/*`),
    outputs: ["systemTags"],
    source: `${ISSUES}/1924`,
  },
  {
    type: INSTANCE,
    outputs: [
      "bootVolumeId",
      "isCrossNumaNode",
      "launchMode",
      "privateIp",
      "publicIp",
      "region",
      "securityAttributesState",
      "timeMaintenanceRebootDue",
    ],
    source: page(INSTANCE),
  },
];
