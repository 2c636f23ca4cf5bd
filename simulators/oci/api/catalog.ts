import { bootsOn, OCI_IDS } from "../catalog";
import type { Family } from "../control-types";
import { ApiError, demand, found, required } from "../errors";
import type { OciPermission } from "../permissions";
import { fields, text } from "../readers";
import { renderShape } from "../render";
import { spelling } from "../tags";
import {
  type App,
  bodyOf,
  type Call,
  filterOn,
  listedCompartment,
  needs,
  paged,
  permit,
  single,
  visible,
} from "./http";

interface Listed {
  id: string;
  compartmentId?: string | null | undefined;
}

const lifecycleState = "AVAILABLE";
const readGroup = fields({ compartmentId: text, vcnId: text, displayName: text });

/** Newest first, and only those that boot on the shape, if the query names one. */
function images(c: Call): Listed[] {
  const { server } = c.var;
  const shape = c.req.query("shape");
  return [...server.images]
    .filter(
      ([, image]) => shape === undefined || (server.shapes.has(shape) && bootsOn(image, server.shapes.get(shape))),
    )
    .map(([id, { sizeInGBs, architecture: _, compartmentId = null, definedTags = {}, ...image }]) => ({
      ...{ id, compartmentId, lifecycleState, sizeInMBs: sizeInGBs * 1024, definedTags },
      ...image,
    }))
    .sort((a, b) => Date.parse(b.timeCreated) - Date.parse(a.timeCreated));
}

const subnets = (c: Call): Listed[] =>
  [...c.var.server.networks].map(([id, { cidrBlock, isPublic }]) => ({
    id,
    compartmentId: OCI_IDS.compartment,
    lifecycleState,
    cidrBlock,
    prohibitPublicIpOnVnic: !isPublic,
  }));

const COLLECTIONS: [string, OciPermission, Family, (c: Call) => Listed[]][] = [
  ["/images", "INSTANCE_IMAGE_INSPECT", "instances", images],
  ["/subnets", "SUBNET_READ", "network", subnets],
  [
    "/networkSecurityGroups",
    "NETWORK_SECURITY_GROUP_READ",
    "network",
    (c) => [...c.var.server.securityGroups.values()],
  ],
];

/** For the programs that make a group with Oracle's provider. */
export function securityGroupRoutes(app: App): void {
  app.post("/networkSecurityGroups", (c) => {
    needs(c, "NETWORK_SECURITY_GROUP_CREATE");
    const { server } = c.var;
    const given = readGroup(bodyOf(c), "");
    const place = {
      compartmentId: required(given.compartmentId, "compartmentId"),
      vcnId: required(given.vcnId, "vcnId"),
    };
    permit(c, "network", place.compartmentId);
    const id = server.newId("networksecuritygroup");
    const group = {
      ...given,
      ...place,
      id,
      lifecycleState,
      freeformTags: {},
      definedTags: {},
      timeCreated: server.now(),
    };
    server.securityGroups.set(id, group);
    return single(c, group);
  });
  app.delete("/networkSecurityGroups/:id", (c) => {
    needs(c, "NETWORK_SECURITY_GROUP_DELETE");
    const { securityGroups, vnics } = c.var.server;
    const { id } = visible(c, "network", securityGroups.get(c.req.param("id")));
    if ([...vnics.values()].some(({ nsgIds }) => nsgIds.includes(id)))
      throw new ApiError(412, "PreconditionFailed", `${id} cannot be deleted while VNICs are in it`);
    securityGroups.delete(id);
    return c.body(null, 204);
  });
}

/** What a launch may name, with the limits that it must keep. */
export function catalogRoutes(app: App): void {
  for (const [path, permission, family, objects] of COLLECTIONS) {
    app.get(path, (c) => {
      needs(c, permission);
      const asked = listedCompartment(c, family);
      const isAsked = filterOn(c, "operatingSystem", "operatingSystemVersion", "lifecycleState");
      return paged(
        c,
        objects(c).filter((each) => (each.compartmentId ?? asked) === asked && isAsked(each)),
      );
    });
    app.get(`${path}/:id`, (c) => {
      needs(c, permission);
      const object = found(objects(c).find(({ id }) => id === c.req.param("id")));
      if (object.compartmentId) permit(c, family, object.compartmentId);
      return c.json(object);
    });
  }
  // On OCI the Identity service answers this, at an address of its own.
  app.get("/availabilityDomains", (c) => {
    needs(c, "COMPARTMENT_INSPECT");
    const compartmentId = listedCompartment(c, "instances");
    return c.json(c.var.server.domains.map((name) => ({ name, compartmentId })));
  });
  app.get("/shapes", (c) => {
    needs(c, "INSTANCE_INSPECT");
    listedCompartment(c, "instances");
    const { domains, images, shapes } = c.var.server;
    const image = images.get(c.req.query("imageId") ?? "");
    const given = c.req.query("availabilityDomain");
    const domain = given && spelling(domains, given);
    demand(given === undefined || domain, `Invalid availabilityDomain ${given}`);
    return paged(
      c,
      (domain ? [domain] : domains).flatMap((each) =>
        [...shapes]
          .filter(([, shape]) => !image || bootsOn(image, shape))
          .map(([name, shape]) => renderShape(name, shape, each)),
      ),
    );
  });
}
