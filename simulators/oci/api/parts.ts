import { readVnicUpdate, readVolumeUpdate } from "../bodies";
import { OCI_IDS } from "../catalog";
import { demand, related, required } from "../errors";
import { attachmentKey } from "../launch";
import type { Machine, PublicIp, Vnic, Volume } from "../model";
import { createPublicIp, privateIpId, publicIpAt, releasePublicIp, updateVnic, vnicOfPrivateIp } from "../network";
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
const readKey = fields({ kmsKeyId: text });

const vnicOf = (c: Call, id = c.req.param("id")): Vnic => visible(c, "network", c.var.server.vnics.get(id ?? ""));
const publicIpOf = (c: Call): PublicIp => visible(c, "network", c.var.server.publicIps.get(c.req.param("id") ?? ""));
const volumesOf = (c: Call): ReadonlyMap<string, Volume> =>
  c.req.path.includes("/bootVolumes") ? c.var.server.bootVolumes : c.var.server.volumes;
const volumeOf = (c: Call): Volume => visible(c, "volumes", volumesOf(c).get(c.req.param("id") ?? ""));

/** The machines whose attachments a list asks for. Attachments follow their instance between compartments. */
function listedMachines(c: Call): Machine[] {
  const { machines } = c.var.server;
  const compartmentId = listedCompartment(c, "instances");
  const id = c.req.query("instanceId");
  const candidates = id === undefined ? [...machines.values()] : [machines.get(id) ?? []].flat();
  return candidates.filter(({ instance }) => instance.compartmentId === compartmentId);
}

export function networkRoutes(app: App): void {
  app.get("/vnicAttachments", (c) => {
    const machines = listedMachines(c);
    const response = paged(c, machines.flatMap(vnicAttachments).filter(filterOn(c, "availabilityDomain", "vnicId")));
    for (const machine of machines) c.var.server.poll(attachmentKey(machine));
    return response;
  });
  app.get("/vnics/:id", (c) => single(c, vnicOf(c)));
  app.put("/vnics/:id", (c) => {
    const vnic = vnicOf(c);
    checkEtag(c, vnic);
    updateVnic(c.var.server, vnic, readVnicUpdate(bodyOf(c), ""));
    return single(c, vnic);
  });
  app.get("/privateIps", (c) => {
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
  app.post("/publicIps", (c) => {
    const { server } = c.var;
    const given = readPublicIp(bodyOf(c), "");
    const compartmentId = required(given.compartmentId, "compartmentId");
    const lifetime = required(given.lifetime, "lifetime");
    permit(c, "network", compartmentId);
    const vnic = given.privateIpId ? related(vnicOfPrivateIp(server, given.privateIpId), "privateIpId") : undefined;
    demand(
      lifetime === "RESERVED" || required(vnic, "privateIpId").compartmentId === compartmentId,
      "An ephemeral public IP must be in the compartment of its private IP",
    );
    return single(c, createPublicIp(server, compartmentId, lifetime, vnic));
  });
  app.post("/publicIps/actions/getByIpAddress", (c) => {
    const address = required(readPublicIp(bodyOf(c), "").ipAddress, "ipAddress");
    return single(c, visible(c, "network", publicIpAt(c.var.server, address)));
  });
  app.post("/publicIps/actions/getByPrivateIpId", (c) => {
    const vnic = vnicOfPrivateIp(c.var.server, required(readPublicIp(bodyOf(c), "").privateIpId, "privateIpId"));
    return single(c, visible(c, "network", publicIpAt(c.var.server, vnic?.publicIp ?? null)));
  });
  app.get("/publicIps/:id", (c) => single(c, publicIpOf(c)));
  app.delete("/publicIps/:id", (c) => {
    const address = publicIpOf(c);
    checkEtag(c, address);
    const vnic = vnicOfPrivateIp(c.var.server, address.privateIpId ?? "");
    if (vnic) releasePublicIp(c.var.server, vnic);
    c.var.server.publicIps.delete(address.id);
    return c.body(null, 204);
  });
}

export function volumeRoutes(app: App): void {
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
