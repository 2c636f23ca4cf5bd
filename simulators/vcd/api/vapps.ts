import { hrefOf } from "../documents/references";
import { leaseSection, networkConfigSection, vappDocument } from "../documents/vm";
import { found } from "../errors";
import { byReference } from "../ids";
import type { Vapp } from "../model";
import { compose, createStandalone, deleteVapp, recompose, writeNetworks } from "../vapps";
import { element } from "../xml";
import { type App, accept, type Exchange, readXml, reply, UUID } from "./exchange";

const VAPP = `/api/vApp/:id{vapp-${UUID}}`;
const VDC = "/api/vdc/:id/action";

const vappOf = (c: Exchange): Vapp => c.var.server.vapp(c.req.param("id") ?? "");

export function vappRoutes(app: App): void {
  app.use(`${VDC}/*`, (c, next) => {
    found(byReference([c.var.server.vdc], c.req.path), c.req.path);
    return next();
  });
  app.post(`${VDC}/composeVApp`, (c) => {
    const { server } = c.var;
    const { vapp, job } = compose(server, readXml(c, "ComposeVAppParams", "composeVAppParams"));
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
    accept(c, createStandalone(c.var.server, readXml(c, "InstantiateVmTemplateParams", "instantiateVmTemplateParams"))),
  );
  app.post(`${VDC}/createVm`, (c) =>
    accept(c, createStandalone(c.var.server, readXml(c, "CreateVmParams", "CreateVmParams"))),
  );

  app.get(VAPP, (c) => reply(c, vappDocument(c.var.server, vappOf(c))));
  app.delete(VAPP, (c) => accept(c, deleteVapp(c.var.server, vappOf(c))));
  app.post(`${VAPP}/action/recomposeVApp`, (c) =>
    accept(c, recompose(c.var.server, vappOf(c), readXml(c, "RecomposeVAppParams", "recomposeVAppParams"))),
  );
  app.get(`${VAPP}/networkConfigSection`, (c) => reply(c, networkConfigSection(c.var.server, vappOf(c))));
  app.put(`${VAPP}/networkConfigSection`, (c) =>
    accept(c, writeNetworks(c.var.server, vappOf(c), readXml(c, "NetworkConfigSection", "networkConfigSection"))),
  );
  app.get(`${VAPP}/leaseSettingsSection`, (c) => vappOf(c) && reply(c, leaseSection()));
  app.get(`${VAPP}/metadata`, (c) => vappOf(c) && reply(c, element("Metadata")));
}
