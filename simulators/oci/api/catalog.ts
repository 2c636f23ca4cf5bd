import { IMAGES, NETWORKS, NSGS, OCI_IDS, SHAPES } from "../catalog";
import type { Family } from "../control-types";
import { demand, found } from "../errors";
import type { OciPermission } from "../permissions";
import { renderShape } from "../render";
import { spelling } from "../tags";
import { type App, listedCompartment, needs, paged, permit } from "./http";

const lifecycleState = "AVAILABLE";
const compartmentId = OCI_IDS.compartment;

const images = [...IMAGES].map(([id, { sizeInGBs }]) => ({ id, lifecycleState, sizeInMBs: sizeInGBs * 1024 }));
const groups = NSGS.map((id) => ({ id, compartmentId, lifecycleState }));
const subnets = [...NETWORKS].map(([id, { prefix, isPublic }]) => ({
  id,
  compartmentId,
  lifecycleState,
  cidrBlock: `${prefix}.0.0/16`,
  prohibitPublicIpOnVnic: !isPublic,
}));

/** Oracle's own images are in no compartment, and are listed in each. */
const COLLECTIONS: [string, OciPermission, Family, { id: string; compartmentId?: string }[]][] = [
  ["/images", "INSTANCE_IMAGE_INSPECT", "instances", images],
  ["/subnets", "SUBNET_READ", "network", subnets],
  ["/networkSecurityGroups", "NETWORK_SECURITY_GROUP_READ", "network", groups],
];

/** What a launch may name, with the limits that it must keep. */
export function catalogRoutes(app: App): void {
  for (const [path, permission, family, objects] of COLLECTIONS) {
    app.get(path, (c) => {
      needs(c, permission);
      const asked = listedCompartment(c, family);
      return paged(
        c,
        objects.filter((each) => (each.compartmentId ?? asked) === asked),
      );
    });
    app.get(`${path}/:id`, (c) => {
      needs(c, permission);
      const object = found(objects.find(({ id }) => id === c.req.param("id")));
      if (object.compartmentId) permit(c, family, object.compartmentId);
      return c.json(object);
    });
  }
  app.get("/shapes", (c) => {
    needs(c, "INSTANCE_INSPECT");
    listedCompartment(c, "instances");
    const { domains } = c.var.server;
    const given = c.req.query("availabilityDomain");
    const domain = given && spelling(domains, given);
    demand(given === undefined || domain, `Invalid availabilityDomain ${given}`);
    return paged(
      c,
      (domain ? [domain] : domains).flatMap((each) =>
        [...SHAPES].map(([name, shape]) => renderShape(name, shape, each)),
      ),
    );
  });
}
