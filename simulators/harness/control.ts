import { Hono } from "hono";
import type { FaultRule } from "./faults";
import type { Simulator } from "./types";

/** JSON has neither regular expressions nor Infinity, so both travel as text. */
type WireRule = Omit<FaultRule, "times"> & { pathPattern?: string; times?: number | "Infinity" };

/** The routes under /_sim, for those who drive a simulator from another process. */
export function controlRoutes(simulator: Simulator): Hono {
  const routes = new Hono();
  routes.get("/requests", (c) => c.json(simulator.requests()));
  routes.post("/reset", (c) => {
    simulator.reset();
    return c.json({});
  });
  routes.post("/settle", (c) => {
    simulator.settle();
    return c.json({});
  });
  routes.post("/faults", async (c) => {
    const { pathPattern, times, ...rule } = await c.req.json<WireRule>();
    const path = pathPattern === undefined ? rule.path : new RegExp(pathPattern);
    simulator.inject({ ...rule, path, times: times === "Infinity" ? Infinity : times });
    return c.json({});
  });
  routes.delete("/faults", (c) => {
    simulator.clearFaults();
    return c.json({});
  });
  routes.all("*", (c) => c.json({ error: "no such control" }, 404));
  routes.onError((error, c) => c.json({ error: error.message }, 400));
  return routes;
}
