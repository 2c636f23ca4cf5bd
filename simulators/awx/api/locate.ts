import { maySee } from "../access";
import { type ApiError, forbidden, noRoute, notFound } from "../errors";
import { typeOf } from "../models/credential";
import { type Model, pathOf } from "../models/model";
import { unquote } from "../percent";
import type { Server } from "../server";
import { KINDS, type Kind } from "../store/kinds";
import type { Row } from "../store/table";
import type { ApiContext } from "./call";

/** Stands for the single `+` between a credential type's name and its kind. */
const JOINT = "\0";

/** The object that the path names, by id or by named URL. */
export function locate(c: ApiContext, model: Model): Row {
  const { call } = c.var;
  const { kind } = model;
  const key = c.req.param("key") ?? "";
  const byId = /^\d+$/.test(key);
  if (!byId && pathOf(model) !== KINDS[kind].path) throw noRoute();
  const row = byId ? call.server.store.tables[kind].get(Number(key)) : findByName(call.server, kind, key);
  // A superuser needs no role, but another's is looked up after the row, and may have gone with it by then.
  if (!row && kind === "inventory" && call.user.grants && call.server.watchedDeletions.delete(Number(key)))
    throw forbidden();
  if (!row) throw missing(call.server, KINDS[kind].model);
  if (row.pending_deletion && call.user.grants) call.server.watchedDeletions.add(row.id);
  if (maySee(call, kind, row.id)) return row;
  throw byId && call.path.endsWith("/") ? forbidden() : notFound();
}

export function missing(server: Server, model: string): ApiError {
  return server.dialects.has("legacy-404") ? notFound() : notFound(`No ${model} matches the given query.`);
}

export function namedUrlKey(server: Server, kind: Kind, row: Row | undefined): string {
  return namesOf(server, kind, row)
    .map((name) =>
      name
        .replace(/[;/?:@=&[\]]/g, encodeURIComponent)
        .replaceAll("+", "[+]")
        .replace(JOINT, "+"),
    )
    .join("++");
}

/** `key` has been decoded once already, and the server decodes it again. */
function findByName(server: Server, kind: Kind, key: string): Row | undefined {
  const names = key.split("++").map((part) => unquote(part.replaceAll("[+]", "+")));
  const malformed = key.includes("/") || names.length !== namesOf(server, kind, undefined).length;
  const missed = malformed || server.namedUrlsConfused;
  server.namedUrlsConfused = malformed;
  if (missed) throw noRoute();
  const table = server.store.tables[kind];
  return (kind === "credential_type" ? table.all() : table.where({ name: names[0] })).find((row) =>
    namesOf(server, kind, row).every((name, position) => name.replace(JOINT, "+") === names[position]),
  );
}

/** The object's name, then those of its inventory and organization as far as its kind has them. */
function namesOf(server: Server, kind: Kind, row: Row | undefined): string[] {
  const { scope } = KINDS[kind];
  const outer = scope ? namesOf(server, scope, server.store.tables[scope].get(row?.[scope])) : [];
  if (kind === "credential_type") return [`${row?.name}${JOINT}${row?.kind}`];
  const type = kind === "credential" ? namesOf(server, "credential_type", typeOf(server, row)) : [];
  return [row?.name ?? "", ...type, ...outer];
}
