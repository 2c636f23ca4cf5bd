import type { Image, Network, Shape } from "./catalog";
import type { BootVolume, DefinedTags, Instance, Json, PowerEvent, PublicIp, Vnic, Volume } from "./model";
import type { OciPermission } from "./permissions";

/** A copy of all that the server holds for one instance, in public OCI's field names whatever the dialect. */
export interface InstanceView extends Instance {
  vnic: Vnic;
  bootVolume: BootVolume;
  /** Every start, stop and reboot since the launch, oldest first. */
  power: PowerEvent[];
  /** The launch request as it was sent, with the arguments that no reply gives back. */
  launchBody: Json;
}

/** Fields to overwrite, unchecked. Each replaces the whole of its old value. */
export interface InstanceEdit extends Partial<Instance> {
  vnic?: Partial<Vnic>;
  bootVolume?: Partial<BootVolume>;
}

/** Attachments count as `instances`; VNICs and addresses as `network`. */
export type Family = "instances" | "network" | "volumes" | "workRequests";

export interface Revocation {
  /** Every compartment by default. */
  compartmentId?: string;
  /** Every family by default. */
  only?: Family;
}

/**
 * What an outsider or an administrator does. Each control takes effect at once. `instance` is an id, or the display
 * name of exactly one instance that is not terminated.
 */
export interface OciControls {
  /** The instances that are not terminating or terminated, oldest first. With `all`, those too. */
  instances(options?: { all?: boolean }): InstanceView[];
  instance(instance: string): InstanceView;
  /** Launches a running instance. `launch` is laid over a launch body for a small Linux VM in the public subnet. */
  addInstance(launch?: Json): InstanceView;
  /** Changes fields as the console would, or in ways that it would not. `lifecycleState: "STOPPED"` stops it. */
  edit(instance: string, edit: InstanceEdit): void;
  /** The instance stays readable as TERMINATED. */
  terminate(instance: string, options?: { preserveBootVolume?: boolean }): void;
  /** Terminates the instance and forgets it, so that it answers 404. */
  purge(instance: string): void;
  /** Attaches a secondary VNIC, which is listed ahead of the primary. */
  attachVnic(instance: string): Vnic;
  /** Gives the instance a reserved public address in place of the one it has. */
  reservePublicIp(instance: string): PublicIp;
  publicIps(): PublicIp[];
  /** The boot volumes, and then the block volumes, that are not terminating or terminated. */
  volumes(): Volume[];
  /** The user's requests answer 404 NotAuthorizedOrNotFound, lists too, until `restorePermission`. */
  revokePermission(revocation?: Revocation): void;
  restorePermission(): void;
  /** Gives the user permissions, by Oracle's names. A fresh user has all, or under `least-rights` few. */
  grant(...permissions: OciPermission[]): void;
  /** Takes permissions away. A request that needs one answers 404 NotAuthorizedOrNotFound. */
  deny(...permissions: OciPermission[]): void;
  /** The next launch answers 200 and then terminates, with `reason` in its work request. */
  failNextLaunch(reason: string): void;
  /** Withdraws the failures that no launch has met. */
  clearFailures(): void;
  addCompartment(id: string): void;
  /** A subnet or a VLAN. */
  addSubnet(id: string, subnet: Network): void;
  addSecurityGroup(id: string): void;
  /** By default it is Oracle's own, of 47 GB, published now, and boots on any shape. */
  addImage(id: string, image: Pick<Image, "operatingSystem" | "operatingSystemVersion"> & Partial<Image>): void;
  addShape(name: string, shape: Shape): void;
  /** The full names, in place of the usual ones. */
  setAvailabilityDomains(names: [string, ...string[]]): void;
  /** Defines a tag namespace, or adds keys to one. */
  defineTags(namespace: string, keys: string[]): void;
  /** Sets a compartment's tag defaults, `OCI_IDS.compartment` unless named. An empty value makes a required tag. */
  setTagDefaults(tags: DefinedTags, compartmentId?: string): void;
  /** Accepts another API key of the user, given as public or private PEM. Returns its fingerprint. */
  addApiKey(pem: string): string;
  /** A security token for this key, by default the one in OCI_CLI_KEY_FILE. The `expiredLogin` fault ends it. */
  issueSecurityToken(pem?: string): string;
  /** Sets the server's clock this many milliseconds ahead of the real one. */
  skewClock(milliseconds: number): void;
}
