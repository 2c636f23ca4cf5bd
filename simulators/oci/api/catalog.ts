import { IMAGES, NETWORKS, NSGS, OCI_IDS, SHAPES } from "../catalog";
import { demand, found } from "../errors";
import { spelling } from "../tags";
import { type App, listedCompartment, paged, permit } from "./http";

const lifecycleState = "AVAILABLE";
const FLEXIBLE = {
  ocpuOptions: { min: 1, max: 64 },
  memoryOptions: { minInGBs: 1, maxInGBs: 4096, minPerOcpuInGBs: 1, maxPerOcpuInGBs: 64 },
};

/** What a launch may name, with the limits that it must keep. The networks are in `OCI_IDS.compartment`. */
export function catalogRoutes(app: App): void {
  app.get("/images/:id", (c) => {
    const id = c.req.param("id");
    return c.json({ id, lifecycleState, sizeInMBs: found(IMAGES.get(id)).sizeInGBs * 1024 });
  });
  app.get("/subnets/:id", (c) => {
    permit(c, "network", OCI_IDS.compartment);
    const id = c.req.param("id");
    const { prefix, isPublic } = found(NETWORKS.get(id));
    return c.json({ id, lifecycleState, cidrBlock: `${prefix}.0.0/16`, prohibitPublicIpOnVnic: !isPublic });
  });
  app.get("/networkSecurityGroups/:id", (c) => {
    permit(c, "network", OCI_IDS.compartment);
    return c.json({ id: found(NSGS.find((id) => id === c.req.param("id"))), lifecycleState });
  });
  app.get("/shapes", (c) => {
    listedCompartment(c, "instances");
    const domain = c.req.query("availabilityDomain");
    demand(domain === undefined || spelling(c.var.server.domains, domain), `Invalid availabilityDomain ${domain}`);
    const shapes = [...SHAPES].map(([shape, { ocpus }]) => ({ shape, ...(ocpus === undefined && FLEXIBLE) }));
    return paged(c, shapes);
  });
}
