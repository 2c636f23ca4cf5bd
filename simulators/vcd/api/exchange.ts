import { randomUUID } from "node:crypto";
import type { Context, Hono } from "hono";
import type { ServiceEnv } from "../../harness";
import type { User } from "../accounts";
import { hrefOf, mediaType } from "../documents/references";
import { errorDocument, taskDocument } from "../documents/task";
import { ApiError, badRequest } from "../errors";
import { demandRight, type May, maySee, RIGHT_TO_START } from "../rights";
import { validate } from "../schema";
import type { Server } from "../server";
import type { Job } from "../tasks";
import { existsIn } from "../versions";
import { parseXml, printXml, type Xml } from "../xml";

export interface Env extends ServiceEnv {
  Variables: { server: Server; version: string; user: User; token: string; may: May };
}
export type App = Hono<Env>;
export type Exchange = Context<Env>;

export const REQUEST_ID = "X-VMWARE-VCLOUD-REQUEST-ID";
export const UUID = "[0-9a-f-]{36}";

export const bodyText = (c: Exchange): string => new TextDecoder().decode(c.env.raw.body);

export const queryOf = (c: Exchange): URLSearchParams => new URL(c.req.url).searchParams;

function demandType(c: Exchange, ...accepted: string[]): void {
  const given = c.req.header("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";
  if (c.env.raw.trusted || accepted.some((type) => type.toLowerCase() === given)) return;
  throw new ApiError(415, "UNSUPPORTED_MEDIA_TYPE", `The content type "${given}" is not ${accepted[0]}.`);
}

export function readXml(c: Exchange, root: string, type: string): Xml {
  // The Go client sends no content type when it deploys.
  demandType(c, mediaType(type), "application/*+xml", ...(root === "DeployVAppParams" ? [""] : []));
  return validate(parseXml(bodyText(c)), root, c.var.version);
}

export function readJson(c: Exchange): Record<string, unknown> {
  demandType(c, "application/json");
  try {
    return { ...JSON.parse(bodyText(c)) };
  } catch {
    throw badRequest("The body is not JSON.");
  }
}

export function reply(c: Exchange, document: Xml, status = 200, headers: Record<string, string> = {}): Response {
  const { server, version, may } = c.var;
  const text = printXml(document, {
    generatedPrefixes: server.has("other-prefixes"),
    keeps: (name) => existsIn(version, name) && maySee(may, name),
  });
  const type = (document.attribute("type") ?? "application/*+xml").toLowerCase();
  return new Response(text, { status, headers: { "content-type": `${type};version=${version}`, ...headers } });
}

export function accept(c: Exchange, job: Job, right = RIGHT_TO_START[job.operation]): Response {
  const { server, may } = c.var;
  demandRight(may, right);
  const task = server.tasks.start(job);
  return reply(c, taskDocument(server, task), 202, { location: hrefOf(server, task.id) });
}

/** For an object that exists at once, and is busy until its task ends. Its document lists that task. */
export function created<T extends { id: string }>(
  c: Exchange,
  list: T[],
  made: T,
  job: Job,
  show: (server: Server, made: T) => Xml,
): Response {
  const { server, may } = c.var;
  demandRight(may, RIGHT_TO_START[job.operation]);
  list.push(made);
  try {
    server.tasks.start(job);
  } catch (error) {
    list.pop();
    throw error;
  }
  return reply(c, show(server, made), 201, { location: hrefOf(server, made.id) });
}

export function errorReply(error: ApiError, format: "xml" | "json"): Response {
  const id = randomUUID();
  const { status, code, message } = error;
  if (format === "json") {
    return Response.json(
      { minorErrorCode: code, message: `[ ${id} ] ${message}`, stackTrace: null },
      { status, headers: { [REQUEST_ID]: id } },
    );
  }
  return new Response(printXml(errorDocument(error, id)), {
    status,
    headers: { "content-type": mediaType("error"), [REQUEST_ID]: id },
  });
}
