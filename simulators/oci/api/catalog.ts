import { IMAGES, NETWORKS, NSGS, SHAPES } from "../catalog";
import { found } from "../errors";
import { type App, listedCompartment, paged } from "./http";

/** What a launch may name. These answer only that it exists. */
export function catalogRoutes(app: App): void {
  const collections = { images: [...IMAGES.keys()], subnets: [...NETWORKS.keys()], networkSecurityGroups: NSGS };
  for (const [name, ids] of Object.entries(collections)) {
    app.get(`/${name}/:id`, (c) =>
      c.json({ id: found(ids.find((id) => id === c.req.param("id"))), lifecycleState: "AVAILABLE" }),
    );
  }
  app.get("/shapes", (c) => {
    listedCompartment(c, "instances");
    const shapes = [...SHAPES.keys()].map((shape) => ({ shape }));
    return paged(c, shapes);
  });
}
