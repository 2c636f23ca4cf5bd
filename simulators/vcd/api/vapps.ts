import { productSections } from "../documents/annotations";
import { leaseSection, networkConfigSection, vappDocument } from "../documents/vapp";
import { found } from "../errors";
import { byReference } from "../ids";
import type { Vapp } from "../model";
import { demandRight } from "../rights";
import { attachments, removeNetwork, writeNetworks } from "../vapp-networks";
import { compose, createStandalone, deleteVapp, recompose, startVapp, undeployVapp, writeLease } from "../vapps";
import { writeProductSections } from "../vm/annotations";
import type { Xml } from "../xml";
import { type App, accept, created, type Exchange, readXml, reply, UUID } from "./exchange";
import { changeOf, metadataRoutes } from "./metadata";

const VAPP = `/api/vApp/:id{vapp-${UUID}}`;
const VDC = "/api/vdc/:id/action";

const vappOf = (c: Exchange): Vapp => c.var.server.vapp(c.req.param("id") ?? "");

/** Reads a request that makes or deletes VMs. */
function composition(c: Exchange, root: string, type: string): Xml {
  const request = readXml(c, root, type);
  demandRight(c.var.may, "vApp: Create / Reconfigure");
  for (const href of request.children.flatMap((item) => item.href("Source") ?? []))
    demandRight(c.var.may, href.includes("/vAppTemplate/") ? "vApp Template: Checkout" : "vApp: Copy");
  return request;
}

export function vappRoutes(app: App): void {
  app.use(`${VDC}/*`, (c, next) => {
    found(byReference([c.var.server.vdc], c.req.path), c.req.path);
    return next();
  });
  app.post(`${VDC}/composeVApp`, (c) => {
    const { server } = c.var;
    const { vapp, job } = compose(server, composition(c, "ComposeVAppParams", "composeVAppParams"));
    return created(c, server.vapps, vapp, job, vappDocument);
  });
  app.post(`${VDC}/instantiateVmTemplate`, (c) =>
    accept(
      c,
      createStandalone(c.var.server, composition(c, "InstantiateVmTemplateParams", "instantiateVmTemplateParams")),
    ),
  );
  app.post(`${VDC}/createVm`, (c) =>
    accept(c, createStandalone(c.var.server, composition(c, "CreateVmParams", "CreateVmParams"))),
  );

  app.get(VAPP, (c) => reply(c, vappDocument(c.var.server, vappOf(c))));
  app.delete(VAPP, (c) => accept(c, deleteVapp(c.var.server, vappOf(c))));
  app.post(`${VAPP}/action/recomposeVApp`, (c) =>
    accept(c, recompose(c.var.server, vappOf(c), composition(c, "RecomposeVAppParams", "recomposeVAppParams"))),
  );
  app.get(`${VAPP}/networkConfigSection`, (c) => reply(c, networkConfigSection(c.var.server, vappOf(c))));
  app.put(`${VAPP}/networkConfigSection`, (c) =>
    accept(c, writeNetworks(c.var.server, vappOf(c), readXml(c, "NetworkConfigSection", "networkConfigSection"))),
  );
  app.delete("/api/network/:id", (c) => {
    const { vapp, network } = found(byReference(attachments(c.var.server), c.req.path), c.req.path);
    return accept(c, removeNetwork(c.var.server, vapp, network));
  });
  app.get(`${VAPP}/leaseSettingsSection`, (c) => reply(c, leaseSection(c.var.server, vappOf(c))));
  app.put(`${VAPP}/leaseSettingsSection`, (c) =>
    accept(c, writeLease(c.var.server, vappOf(c), readXml(c, "LeaseSettingsSection", "leaseSettingsSection"))),
  );
  app.post(`${VAPP}/power/action/powerOn`, (c) => accept(c, startVapp(c.var.server, vappOf(c))));
  app.post(`${VAPP}/action/undeploy`, (c) => {
    const action = readXml(c, "UndeployVAppParams", "undeployVAppParams").text("UndeployPowerAction");
    return accept(c, undeployVapp(c.var.server, vappOf(c), action));
  });

  const change = changeOf(vappOf, "vApp: Edit Properties");
  app.get(`${VAPP}/productSections`, (c) => reply(c, productSections(c.var.server, vappOf(c))));
  app.put(`${VAPP}/productSections`, (c) => {
    const list = readXml(c, "ProductSectionList", "productSections");
    return change(c, "guestProperties", (vapp) => writeProductSections(vapp, list));
  });
  metadataRoutes(app, VAPP, vappOf, change);
}
