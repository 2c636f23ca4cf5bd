import { hardwareVersionDocument } from "../documents/hardware-version";
import { catalogDocument, catalogEntries, catalogItemDocument, orgDocument, vdcDocument } from "../documents/inventory";
import { hrefOf, identity, link, mediaType, reference } from "../documents/references";
import { taskDocument } from "../documents/task";
import { networkDocument } from "../documents/vapp";
import { templateDocument, templateVmDocument } from "../documents/vm";
import { demand, found } from "../errors";
import { byReference } from "../ids";
import { demandRight, type Right } from "../rights";
import type { Server } from "../server";
import { attachments } from "../vapp-networks";
import { HARDWARE_VERSIONS } from "../vm/spec";
import { element, leaves, Xml } from "../xml";
import { type App, reply, UUID } from "./exchange";

export function lookupRoutes(app: App): void {
  const entity = <T extends { id: string }>(
    path: string,
    list: (server: Server) => T[],
    show: (server: Server, item: T) => Xml,
    right?: Right,
  ): void => {
    const [folder, prefix = ""] = path.split(" ");
    app.get(`/api/${folder}/:id{${prefix}${UUID}}`, (c) => {
      demandRight(c.var.may, right);
      return reply(c, show(c.var.server, found(byReference(list(c.var.server), c.req.path), c.req.path)));
    });
  };
  app.get("/api/org", (c) =>
    reply(c, element("OrgList", { type: mediaType("orgList") }, reference(c.var.server, "Org", c.var.server.org))),
  );
  entity("org", ({ org }) => [org], orgDocument);
  entity(
    "admin/org",
    ({ org }) => [org],
    (server) => {
      const { attributes, children } = orgDocument(server);
      const { runtime, storage } = server.leaseLimits;
      const leases = leaves({ DeploymentLeaseSeconds: runtime, StorageLeaseSeconds: storage });
      const settings = element("Settings", {}, element("VAppLeaseSettings", {}, leases));
      return new Xml("AdminOrg", attributes, [...children, settings]);
    },
  );
  entity("vdc", ({ vdc }) => [vdc], vdcDocument);
  entity("catalog", ({ catalogs }) => catalogs, catalogDocument);
  entity(
    "catalogItem",
    (server) => catalogEntries(server).map((entry) => ({ id: entry.itemId, entry })),
    (server, { entry }) => catalogItemDocument(server, entry),
  );
  entity("vAppTemplate vappTemplate-", ({ templates }) => templates, templateDocument, "vApp Template / Media: View");
  entity(
    "vAppTemplate vm-",
    (server) => server.templateVms(),
    (server, vm) => templateVmDocument(server, vm, "VAppTemplate"),
    "vApp Template / Media: View",
  );
  entity(
    "media",
    ({ media }) => media,
    (server, media) =>
      element(
        "Media",
        { ...identity(server, media), status: 1, imageType: "iso", size: 2 ** 20 },
        link("catalogItem", hrefOf(server, media.itemId), "catalogItem"),
      ),
    "vApp Template / Media: View",
  );
  entity(
    "network",
    (server) => [
      ...server.networks.map((network) => ({ id: network.id, network, vapp: undefined })),
      ...attachments(server),
    ],
    networkDocument,
  );
  entity(
    "vdcStorageProfile",
    ({ storageProfiles }) => storageProfiles,
    (server, profile) =>
      element(
        "VdcStorageProfile",
        identity(server, profile),
        leaves({ Enabled: true, Units: "MB", Limit: 0, Default: profile === server.storageProfiles[0] }),
        element(
          "IopsSettings",
          {},
          leaves({
            Enabled: false,
            DiskIopsMax: 0,
            DiskIopsDefault: 0,
            StorageProfileIopsLimit: 0,
            DiskIopsPerGbMax: 0,
          }),
        ),
        leaves({ StorageUsedMB: 0, IopsAllocated: 0 }),
      ),
  );
  app.get("/api/vdc/:id/hwv/:name", (c) => {
    const name = c.req.param("name");
    demand(HARDWARE_VERSIONS.includes(name), `Unsupported hardware version "${name}".`);
    return reply(c, hardwareVersionDocument(name));
  });
  app.get("/api/task/:id", (c) => reply(c, taskDocument(c.var.server, c.var.server.tasks.poll(c.req.param("id")))));
  app.post("/api/task/:id/action/cancel", (c) => {
    c.var.server.tasks.cancel(c.req.param("id"));
    return c.body(null, 204);
  });
}
