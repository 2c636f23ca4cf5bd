import { isDeepStrictEqual } from "node:util";
import type { Context, Hono } from "hono";
import type { ServiceEnv } from "../../harness";
import type { Family } from "../control-types";
import { ApiError, demand, found, notFound, required } from "../errors";
import type { DefinedTags } from "../model";
import type { OciPermission } from "../permissions";
import type { Server } from "../server";

type Env = ServiceEnv & { Variables: { server: Server } };
export type App = Hono<Env>;
export type Call = Context<Env>;

const MAX_PAGE = 100;
const DEFAULT_PAGE = 50;

export function bodyOf(c: Call): unknown {
  try {
    return JSON.parse(c.env.raw.body.toString());
  } catch {
    throw new ApiError(400, "CannotParseRequest", "The request body is not JSON");
  }
}

/** A missing permission gets the answer that a missing object does. */
export function needs(c: Call, ...permissions: OciPermission[]): void {
  if (!c.env.raw.trusted && !permissions.every((each) => c.var.server.permissions.has(each))) throw notFound();
}

/** Applying, changing or removing a defined tag takes the use of its namespace. */
export function needsForTags(c: Call, given: DefinedTags | undefined, current: DefinedTags = {}): void {
  if (given && !isDeepStrictEqual(given, current)) needs(c, "TAG_NAMESPACE_USE");
}

export function permit(c: Call, family: Family, compartmentId: string): void {
  const isRevoked = c.var.server.revocations.some(
    (each) => (each.only ?? family) === family && (each.compartmentId ?? compartmentId) === compartmentId,
  );
  if (!c.var.server.compartments.has(compartmentId) || (isRevoked && !c.env.raw.trusted)) throw notFound();
}

/** The object, if it exists and the user may see it. */
export function visible<T extends { compartmentId: string }>(c: Call, family: Family, object: T | undefined): T {
  permit(c, family, found(object).compartmentId);
  return found(object);
}

/** The compartment that a list asks for. */
export function listedCompartment(c: Call, family: Family): string {
  const compartmentId = required(c.req.query("compartmentId"), "compartmentId");
  permit(c, family, compartmentId);
  return compartmentId;
}

export function checkEtag(c: Call, object: { id: string }): void {
  const given = c.req.header("if-match");
  if (given === undefined || given === c.var.server.etag(object)) return;
  throw new ApiError(412, "NoEtagMatch", `The etag of ${object.id} does not match ${given}`);
}

export function single(c: Call, object: { id: string }, body: object = object): Response {
  c.header("etag", c.var.server.etag(object));
  return c.json(body);
}

/** A test of the query parameters that are named like fields of the listed objects. */
export function filterOn(c: Call, ...names: string[]): (item: object) => boolean {
  const asked = Object.entries(c.req.query()).filter(([name]) => names.includes(name));
  const fold = (name: string, value: unknown): unknown =>
    name === "lifecycleState" || name === "availabilityDomain" ? String(value).toUpperCase() : value;
  return (item) => asked.every(([name, value]) => fold(name, Reflect.get(item, name)) === fold(name, value));
}

/** One page. A full page always points to another, which may be empty. */
export function paged<T>(c: Call, items: T[], render: (item: T) => unknown = (item) => item): Response {
  const limit = Number(c.req.query("limit") ?? DEFAULT_PAGE);
  demand(Number.isInteger(limit) && limit >= 1 && limit <= MAX_PAGE, `limit must be between 1 and ${MAX_PAGE}`);
  const token = c.req.query("page");
  // Real tokens hold characters that must be escaped in a query.
  const start = token === undefined ? 0 : Number(/^AAAA\+\/(\d+)==$/.exec(token)?.[1]);
  demand(!Number.isNaN(start), "Invalid page token");
  const isShort = c.var.server.dialects.has("short-pages");
  const page = items.slice(start, start + (isShort ? Math.min(limit, 2) : limit));
  if (isShort ? page.length > 0 : page.length === limit) c.header("opc-next-page", `AAAA+/${start + page.length}==`);
  return c.json(page.map(render));
}
