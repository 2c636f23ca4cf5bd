import { hrefOf } from "../documents/references";
import { leaseSection, networkConfigSection, vappDocument } from "../documents/vm";
import { found } from "../errors";
import { byReference } from "../ids";
import type { Vapp } from "../model";
import { demandRight } from "../rights";
import { compose, createStandalone, deleteVapp, recompose, writeNetworks } from "../vapps";
import { element, type Xml } from "../xml";
import { type App, accept, type Exchange, readXml, reply, UUID } from "./exchange";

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
    server.vapps.push(vapp);
    try {
      server.tasks.start(job);
    } catch (error) {
      server.removeVapp(vapp);
      throw error;
    }
    return reply(c, vappDocument(server, vapp), 201, { location: hrefOf(server, vapp.id) });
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
  app.get(`${VAPP}/leaseSettingsSection`, (c) => reply(c, leaseSection(vappOf(c))));
  app.get(`${VAPP}/metadata`, (c) => vappOf(c) && reply(c, element("Metadata")));
}
