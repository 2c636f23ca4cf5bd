import type { UpdateBody } from "./bodies";
import { isWindows, PLUGINS } from "./catalog";
import { demand, required } from "./errors";
import type { Instance, Plugin } from "./model";
import type { Server } from "./server";
import { spelling } from "./tags";

const FAULT_DOMAINS = ["FAULT-DOMAIN-1", "FAULT-DOMAIN-2", "FAULT-DOMAIN-3"];
const MAX_METADATA_BYTES = 32_000;

/** A copy of `instance` with the settings that a launch and an update treat alike. */
export function withSettings(server: Server, instance: Instance, given: UpdateBody): Instance {
  const faultDomain = spelling(FAULT_DOMAINS, given.faultDomain ?? instance.faultDomain);
  demand(faultDomain, `Invalid faultDomain ${given.faultDomain}`);
  const { extendedMetadata = instance.extendedMetadata } = given;
  const metadata = given.metadata ? storedMetadata(server, given.metadata) : instance.metadata;
  const bytes = Buffer.byteLength(JSON.stringify(metadata) + JSON.stringify(extendedMetadata));
  demand(bytes <= MAX_METADATA_BYTES, `Metadata size is ${bytes} bytes and cannot be larger than 32000 bytes`);
  return {
    ...instance,
    displayName: given.displayName ?? instance.displayName,
    faultDomain,
    metadata,
    // The server does not keep the order of keys.
    extendedMetadata: Object.fromEntries(Object.entries(extendedMetadata).sort(([a], [b]) => (a < b ? -1 : 1))),
    securityAttributes: given.securityAttributes ?? instance.securityAttributes,
    agentConfig: {
      ...instance.agentConfig,
      ...given.agentConfig,
      pluginsConfig: plugins(server, instance.agentConfig.pluginsConfig, given.agentConfig?.pluginsConfig),
    },
    availabilityConfig: { ...instance.availabilityConfig, ...given.availabilityConfig },
    instanceOptions: { ...instance.instanceOptions, ...given.instanceOptions },
    launchOptions: server.isAppliance ? instance.launchOptions : { ...instance.launchOptions, ...given.launchOptions },
    capacityReservationId: (given.capacityReservationId ?? instance.capacityReservationId) || null,
    dedicatedVmHostId: given.dedicatedVmHostId ?? instance.dedicatedVmHostId,
    licensingConfigs: licences(server, instance, given.licensingConfigs),
    isAIEnterpriseEnabled: given.isAIEnterpriseEnabled ?? instance.isAIEnterpriseEnabled,
    timeMaintenanceRebootDue: given.timeMaintenanceRebootDue ?? instance.timeMaintenanceRebootDue,
  };
}

function storedMetadata(server: Server, metadata: Record<string, string>): Record<string, string> {
  demand(/^[\w+/=\s-]*$/.test(metadata.user_data ?? ""), "metadata.user_data must be base64-encoded");
  if (!server.dialects.has("metadata-trimmed")) return metadata;
  return Object.fromEntries(Object.entries(metadata).map(([key, value]) => [key, value.trim()]));
}

function plugins(server: Server, current: Plugin[] | null, given: Partial<Plugin>[] | undefined): Plugin[] | null {
  const asked = given?.map(({ name, desiredState }) => ({
    name: required(name, "agentConfig.pluginsConfig.name"),
    desiredState: required(desiredState, "agentConfig.pluginsConfig.desiredState"),
  }));
  if (!server.dialects.has("plugins-filled")) return asked ?? current;
  const all = [...PLUGINS.map((name) => ({ name, desiredState: "DISABLED" })), ...(current ?? []), ...(asked ?? [])];
  return [...new Map(all.map((plugin) => [plugin.name, plugin])).values()].sort((a, b) => (a.name < b.name ? 1 : -1));
}

function licences(
  server: Server,
  instance: Instance,
  given: UpdateBody["licensingConfigs"] = [],
): Instance["licensingConfigs"] {
  demand(given.length <= 1, "licensingConfigs size must be at most 1");
  const isLicensed = isWindows(server.images.get(instance.imageId));
  demand(isLicensed || given.length === 0, "licensingConfigs is only supported for Windows images");
  const usual = { type: "WINDOWS", licenseType: "OCI_PROVIDED", osVersion: "Server 2022 Standard" };
  return isLicensed ? [{ ...usual, ...instance.licensingConfigs?.[0], ...given[0] }] : null;
}
