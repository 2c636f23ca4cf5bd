import { createDisk, deleteDisk, updateDisk } from "../disks";
import { attachedVms, diskDocument } from "../documents/disk";
import { found } from "../errors";
import { byReference } from "../ids";
import type { IndependentDisk } from "../model";
import { demandRight } from "../rights";
import type { Xml } from "../xml";
import { type App, accept, created, type Exchange, readXml, reply, UUID } from "./exchange";
import { changeOf, metadataRoutes } from "./metadata";

const DISK = `/api/disk/:id{${UUID}}`;

function diskOf(c: Exchange): IndependentDisk {
  demandRight(c.var.may, "Organization vDC Named Disk: View Properties");
  const disk = byReference(c.var.server.disks, c.req.param("id"));
  return found(disk?.hidden ? undefined : disk, c.req.path);
}

export function diskRoutes(app: App): void {
  app.post("/api/vdc/:id/disk", (c) => {
    const { server, may } = c.var;
    found(byReference([server.vdc], c.req.path), c.req.path);
    const { disk, job } = createDisk(server, readXml(c, "DiskCreateParams", "diskCreateParams").child("Disk") as Xml);
    if (disk.sharingType !== "None") demandRight(may, "Organization vDC Shared Named Disk: Create");
    return created(c, server.disks, disk, job, diskDocument);
  });
  app.get(DISK, (c) => reply(c, diskDocument(c.var.server, diskOf(c))));
  app.get(`${DISK}/attachedVms`, (c) => reply(c, attachedVms(c.var.server, diskOf(c))));
  app.put(DISK, (c) => accept(c, updateDisk(c.var.server, diskOf(c), readXml(c, "Disk", "disk"))));
  app.delete(DISK, (c) => accept(c, deleteDisk(c.var.server, diskOf(c))));
  metadataRoutes(app, DISK, diskOf, changeOf(diskOf, "Organization vDC Named Disk: Edit Properties"));
}
