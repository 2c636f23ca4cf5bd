import { readVnicUpdate, readVolumeUpdate } from "../bodies";
import { OCI_IDS } from "../catalog";
import { demand, related, required } from "../errors";
import { attachmentKey } from "../launch";
import type { Machine, PublicIp, Vnic, Volume } from "../model";
import { createPublicIp, privateIpId, publicIpAt, releasePublicIp, updateVnic, vnicOfPrivateIp } from "../network";
import { TO_JOIN_GROUPS } from "../permissions";
import { fields, oneOf, text } from "../readers";
import { bootVolumeAttachments, vnicAttachments, volumeAttachments } from "../render";
import { deleteVolume, updateVolume } from "../volumes";
import {
  type App,
  bodyOf,
  type Call,
  checkEtag,
  filterOn,
  listedCompartment,
  needs,
  needsForTags,
  paged,
  permit,
  single,
  visible,
} from "./http";

const readPublicIp = fields({
  compartmentId: text,
  lifetime: oneOf("EPHEMERAL", "RESERVED"),
  privateIpId: text,
  ipAddress: text,
});
const readAddressFilter = fields({
  scope: oneOf("REGION", "AVAILABILITY_DOMAIN"),
  lifetime: oneOf("EPHEMERAL", "RESERVED"),
});
const readKey = fields({ kmsKeyId: text });

const vnicOf = (c: Call, id = c.req.param("id")): Vnic => visible(c, "network", c.var.server.vnics.get(id ?? ""));
const publicIpOf = (c: Call): PublicIp => visible(c, "network", c.var.server.publicIps.get(c.req.param("id") ?? ""));
const volumesOf = (c: Call): ReadonlyMap<string, Volume> =>
  c.req.path.includes("/bootVolumes") ? c.var.server.bootVolumes : c.var.server.volumes;
const volumeOf = (c: Call): Volume => visible(c, "volumes", volumesOf(c).get(c.req.param("id") ?? ""));

/** An ephemeral address is part of its private one, and a reserved address has permissions of its own. */
function answerAddress(c: Call, address: PublicIp | undefined): Response {
  needs(c, address?.lifetime === "RESERVED" ? "PUBLIC_IP_READ" : "PRIVATE_IP_READ");
  return single(c, visible(c, "network", address));
}

/** The machines whose attachments a list asks for. Attachments follow their instance between compartments. */
function listedMachines(c: Call): Machine[] {
  needs(c, "INSTANCE_INSPECT");
  const { machines } = c.var.server;
  const compartmentId = listedCompartment(c, "instances");
  const id = c.req.query("instanceId");
  const candidates = id === undefined ? [...machines.values()] : [machines.get(id) ?? []].flat();
  return candidates.filter(({ instance }) => instance.compartmentId === compartmentId);
}

export function networkRoutes(app: App): void {
  app.get("/vnicAttachments", (c) => {
    needs(c, "VNIC_ATTACHMENT_READ");
    const machines = listedMachines(c);
    const response = paged(c, machines.flatMap(vnicAttachments).filter(filterOn(c, "availabilityDomain", "vnicId")));
    for (const machine of machines) c.var.server.poll(attachmentKey(machine));
    return response;
  });
  app.get("/vnics/:id", (c) => {
    needs(c, "VNIC_READ");
    return single(c, vnicOf(c));
  });
  app.put("/vnics/:id", (c) => {
    const vnic = vnicOf(c);
    const given = readVnicUpdate(bodyOf(c), "");
    needs(c, "VNIC_UPDATE");
    if (given.nsgIds && given.nsgIds.toSorted().join() !== vnic.nsgIds.join()) needs(c, ...TO_JOIN_GROUPS);
    needsForTags(c, given.definedTags, vnic.definedTags);
    checkEtag(c, vnic);
    updateVnic(c.var.server, vnic, given);
    return single(c, vnic);
  });
  app.get("/privateIps", (c) => {
    needs(c, "PRIVATE_IP_READ");
    const { vnicId, subnetId, vlanId } = c.req.query();
    if (vnicId === undefined) {
      required(subnetId ?? vlanId, "vnicId, subnetId or vlanId");
      permit(c, "network", OCI_IDS.compartment);
    }
    const addresses = (vnicId === undefined ? [...c.var.server.vnics.values()] : [vnicOf(c, vnicId)]).map((vnic) => {
      const { id: vnicId, privateIp: ipAddress, compartmentId, subnetId, vlanId, hostnameLabel } = vnic;
      return {
        id: privateIpId(vnic),
        ipAddress,
        isPrimary: true,
        vnicId,
        compartmentId,
        subnetId,
        vlanId,
        hostnameLabel,
      };
    });
    return paged(c, addresses.filter(filterOn(c, "subnetId", "vlanId", "ipAddress")));
  });
  app.get("/publicIps", (c) => {
    const scope = required(readAddressFilter(c.req.query(), "").scope, "scope");
    if (scope === "AVAILABILITY_DOMAIN") required(c.req.query("availabilityDomain"), "availabilityDomain");
    needs(c, scope === "REGION" ? "PUBLIC_IP_READ" : "PRIVATE_IP_READ");
    listedCompartment(c, "network");
    const isAsked = filterOn(c, "compartmentId", "scope", "availabilityDomain", "lifetime");
    return paged(c, [...c.var.server.publicIps.values()].filter(isAsked));
  });
  app.post("/publicIps", (c) => {
    const { server } = c.var;
    const given = readPublicIp(bodyOf(c), "");
    const compartmentId = required(given.compartmentId, "compartmentId");
    const lifetime = required(given.lifetime, "lifetime");
    permit(c, "network", compartmentId);
    if (lifetime === "RESERVED") needs(c, "PUBLIC_IP_CREATE");
    if (given.privateIpId) needs(c, "PRIVATE_IP_ASSIGN_PUBLIC_IP");
    const vnic = given.privateIpId ? related(vnicOfPrivateIp(server, given.privateIpId), "privateIpId") : undefined;
    demand(
      lifetime === "RESERVED" || required(vnic, "privateIpId").compartmentId === compartmentId,
      "An ephemeral public IP must be in the compartment of its private IP",
    );
    return single(c, createPublicIp(server, compartmentId, lifetime, vnic));
  });
  app.post("/publicIps/actions/getByIpAddress", (c) => {
    const address = required(readPublicIp(bodyOf(c), "").ipAddress, "ipAddress");
    return answerAddress(c, publicIpAt(c.var.server, address));
  });
  app.post("/publicIps/actions/getByPrivateIpId", (c) => {
    const vnic = vnicOfPrivateIp(c.var.server, required(readPublicIp(bodyOf(c), "").privateIpId, "privateIpId"));
    return answerAddress(c, publicIpAt(c.var.server, vnic?.publicIp ?? null));
  });
  app.get("/publicIps/:id", (c) => answerAddress(c, publicIpOf(c)));
  app.delete("/publicIps/:id", (c) => {
    const address = publicIpOf(c);
    if (address.lifetime === "RESERVED") needs(c, "PUBLIC_IP_DELETE");
    if (address.privateIpId) needs(c, "PRIVATE_IP_UNASSIGN_PUBLIC_IP");
    checkEtag(c, address);
    const vnic = vnicOfPrivateIp(c.var.server, address.privateIpId ?? "");
    if (vnic) releasePublicIp(c.var.server, vnic);
    c.var.server.publicIps.delete(address.id);
    return c.body(null, 204);
  });
}

export function volumeRoutes(app: App): void {
  app.on("GET", ["/bootVolumeAttachments", "/volumeAttachments"], (c, next) => {
    needs(c, "VOLUME_ATTACHMENT_INSPECT", "VOLUME_INSPECT");
    return next();
  });
  app.get("/bootVolumeAttachments", (c) => {
    required(c.req.query("availabilityDomain"), "availabilityDomain");
    const attachments = listedMachines(c).flatMap(bootVolumeAttachments);
    return paged(c, attachments.filter(filterOn(c, "availabilityDomain", "bootVolumeId")));
  });
  app.get("/volumeAttachments", (c) =>
    paged(
      c,
      listedMachines(c)
        .flatMap(volumeAttachments)
        .filter(filterOn(c, "availabilityDomain", "volumeId")),
    ),
  );
  for (const path of ["/bootVolumes", "/volumes"]) {
    app.use(`${path}/*`, (c, next) => {
      const isDeletion = c.req.method === "DELETE" && !c.req.path.endsWith("/kmsKey");
      needs(c, c.req.method === "GET" ? "VOLUME_INSPECT" : isDeletion ? "VOLUME_DELETE" : "VOLUME_UPDATE");
      return next();
    });
    app.get(path, (c) => {
      listedCompartment(c, "volumes");
      return paged(c, [...volumesOf(c).values()].filter(filterOn(c, "compartmentId", "availabilityDomain")));
    });
    app.get(`${path}/:id`, (c) => {
      c.var.server.poll(c.req.param("id"));
      return single(c, volumeOf(c));
    });
    app.put(`${path}/:id`, (c) => single(c, changeVolume(c, readVolumeUpdate(bodyOf(c), ""))));
    app.delete(`${path}/:id`, (c) => {
      checkEtag(c, volumeOf(c));
      deleteVolume(c.var.server, volumeOf(c));
      return c.body(null, 204);
    });
  }
  app.get("/bootVolumes/:id/kmsKey", (c) => single(c, volumeOf(c), { kmsKeyId: volumeOf(c).kmsKeyId }));
  app.put("/bootVolumes/:id/kmsKey", (c) => {
    const key = { kmsKeyId: required(readKey(bodyOf(c), "").kmsKeyId, "kmsKeyId") };
    return single(c, changeVolume(c, key), key);
  });
  app.delete("/bootVolumes/:id/kmsKey", (c) => {
    changeVolume(c, { kmsKeyId: null });
    return c.body(null, 204);
  });
}

function changeVolume(c: Call, given: Parameters<typeof updateVolume>[2]): Volume {
  const volume = volumeOf(c);
  checkEtag(c, volume);
  const finish = updateVolume(c.var.server, volume, given);
  if (finish) c.var.server.later(volume.id, finish);
  return volume;
}
