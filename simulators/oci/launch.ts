import { type LaunchBody, readLaunch } from "./bodies";
import { bootsOn, OCI_IDS } from "./catalog";
import { demand, found, required } from "./errors";
import { begin, openRequest, terminate } from "./lifecycle";
import type { Instance, Json, Machine, WorkRequest } from "./model";
import { checkVnic, connect, makeVnic } from "./network";
import type { Server } from "./server";
import { withSettings } from "./settings";
import { sizing } from "./shapes";
import { createdTags, spelling, tagDefaults } from "./tags";
import { checkDataVolumes, dataVolumesFor, imageOf, reportedSource, type Source, volumeFor } from "./volumes";

export function launch(server: Server, body: unknown): { machine: Machine; request: WorkRequest } {
  const given = readLaunch(body, "");
  const source = given.sourceDetails ?? { sourceType: "image", imageId: required(given.imageId, "sourceDetails") };
  const details = { subnetId: given.subnetId, hostnameLabel: given.hostnameLabel, ...given.createVnicDetails };
  demand(!given.imageId || given.imageId === source.imageId, "imageId does not match sourceDetails");
  for (const name of ["subnetId", "hostnameLabel"] as const) {
    demand(!given[name] || given[name] === details[name], `${name} does not match createVnicDetails`);
  }
  const instance = withSettings(server, draft(server, given, source), given);
  const image = server.images.get(instance.imageId);
  demand(
    !image || bootsOn(image, server.shapes.get(instance.shape)),
    `Shape ${instance.shape} is not valid for image ${instance.imageId}`,
  );
  const failure = checkVnic(server, instance.compartmentId, details) ?? server.lateFailures.shift();

  // Ids are drawn only now, so that a refused launch uses none up.
  instance.id = server.newId("instance");
  const machine: Machine = {
    instance,
    vnic: makeVnic(server, instance, details),
    secondaryVnics: [],
    attachment: undefined,
    bootVolume: volumeFor(server, instance, source),
    formerVolumes: [],
    dataVolumes: dataVolumesFor(server, instance, given),
    power: [],
    launchBody: structuredClone(body) as Json,
    computeClusterId: given.computeClusterId,
  };
  server.machines.set(instance.id, machine);
  server.defaultedTags.set(instance.id, tagDefaults(server, instance.compartmentId));
  server.lag(machine, null);
  if (!failure) connect(server, machine.vnic, details.assignPublicIp);

  const request = openRequest(server, machine, "LaunchInstance");
  const finish = (): void => {
    request.error = failure;
    if (failure) terminate(server, machine, source.sourceType === "bootVolume", false);
    else boot(server, machine);
  };
  begin(server, machine, finish, request);
  return { machine, request };
}

function boot(server: Server, machine: Machine): void {
  machine.instance.lifecycleState = "RUNNING";
  if (!server.dialects.has("late-vnic")) machine.attachment = "ATTACHED";
  else attachLate(server, machine, ["ATTACHING", "ATTACHED"]);
}

export const attachmentKey = ({ instance }: Machine): string => `attach ${instance.id}`;

function attachLate(server: Server, machine: Machine, [state, ...rest]: string[]): void {
  if (!state) return;
  server.later(attachmentKey(machine), () => {
    if (machine.attachment === "ATTACHED" || machine.vnic.lifecycleState === "TERMINATED") return;
    machine.attachment = state;
    attachLate(server, machine, rest);
  });
}

/** The instance with what only a launch decides, and defaults for the rest. */
function draft(server: Server, given: LaunchBody, source: Source): Instance {
  const { isAppliance } = server;
  const compartmentId = required(given.compartmentId, "compartmentId");
  found(server.compartments.has(compartmentId) || undefined);
  const availabilityDomain = spelling(server.domains, required(given.availabilityDomain, "availabilityDomain"));
  demand(availabilityDomain, `Invalid availabilityDomain ${given.availabilityDomain}`);
  const isEncrypted = given.isPvEncryptionInTransitEnabled ?? false;
  demand(
    (given.launchOptions?.isPvEncryptionInTransitEnabled ?? isEncrypted) === isEncrypted,
    "Overriding isPvEncryptionInTransitEnabled in launchOptions is not supported",
  );
  checkDataVolumes(server, given);
  const timeCreated = server.now();
  return {
    id: "",
    lifecycleState: "PROVISIONING",
    region: isAppliance ? "rack1" : "phx",
    availabilityDomain,
    compartmentId,
    displayName: `instance${timeCreated.replace(/\D/g, "").slice(0, 14)}`,
    faultDomain: `FAULT-DOMAIN-${(server.machines.size % 3) + 1}`,
    ...sizing(server, given),
    imageId: imageOf(server, source),
    sourceDetails: reportedSource(server, source),
    ...createdTags(server, compartmentId, given),
    systemTags: given.shape === OCI_IDS.freeShape ? { "orcl-cloud": { "free-tier-retained": "true" } } : {},
    securityAttributes: {},
    securityAttributesState: "STABLE",
    metadata: {},
    extendedMetadata: {},
    launchMode: "PARAVIRTUALIZED",
    launchOptions: {
      bootVolumeType: "PARAVIRTUALIZED",
      firmware: given.launchOptions?.firmware ?? (isAppliance ? "BIOS" : "UEFI_64"),
      networkType: "PARAVIRTUALIZED",
      remoteDataVolumeType: "PARAVIRTUALIZED",
      isPvEncryptionInTransitEnabled: isEncrypted && !isAppliance,
      isEncryptionInTransitEnabled: null,
      isConsistentVolumeNamingEnabled: !isAppliance,
    },
    instanceOptions: { areLegacyImdsEndpointsDisabled: false },
    availabilityConfig: { isLiveMigrationPreferred: null, recoveryAction: "RESTORE_INSTANCE" },
    agentConfig: {
      isMonitoringDisabled: false,
      isManagementDisabled: false,
      areAllPluginsDisabled: false,
      pluginsConfig: null,
    },
    licensingConfigs: null,
    capacityReservationId: null,
    dedicatedVmHostId: null,
    ipxeScript: given.ipxeScript ?? null,
    clusterPlacementGroupId: given.clusterPlacementGroupId ?? null,
    instanceConfigurationId: given.instanceConfigurationId ?? null,
    placementConstraintDetails: given.placementConstraintDetails ?? null,
    preemptibleInstanceConfig: given.preemptibleInstanceConfig ?? null,
    isCrossNumaNode: false,
    preferredMaintenanceAction: "LIVE_MIGRATE",
    timeCreated,
    timeMaintenanceRebootDue: null,
    timeStopScheduled: null,
  };
}
