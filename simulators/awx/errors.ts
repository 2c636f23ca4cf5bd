import { KINDS, type Kind } from "./store/kinds";
import type { Values } from "./store/table";

/** Ends a request with this answer. Nothing may be written before one is thrown: a request is one transaction. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly body: unknown,
    readonly headers: Record<string, string> = {},
  ) {
    super(JSON.stringify(body));
  }
}

export const invalid = (body: unknown): ApiError => new ApiError(400, body);

export const forbidden = (detail = "You do not have permission to perform this action."): ApiError =>
  new ApiError(403, { detail });

export const notFound = (detail = "Not found."): ApiError => new ApiError(404, { detail });

export const noRoute = (): ApiError => notFound("The requested resource could not be found.");

export const notAllowed = (method: string): ApiError =>
  new ApiError(405, { detail: `Method "${method}" not allowed.` });

const CONSTRAINT_HASHES: Partial<Record<Kind, string>> = { host: "45aecd68", group: "459cfada" };

/** A name that the API let through, and the database refused. */
export function duplicateKey(kind: Kind, object: Values): ApiError {
  const { model, scope = "" } = KINDS[kind];
  const constraint = `main_${model.toLowerCase()}_name_${scope}_id_${CONSTRAINT_HASHES[kind] ?? "0c1d2e3f"}_uniq`;
  const key = `Key (name, ${scope}_id)=(${object.name}, ${object[scope]}) already exists.`;
  return invalid({ detail: `duplicate key value violates unique constraint "${constraint}"\nDETAIL:  ${key}` });
}

export const crash = (): ApiError => new ApiError(500, { detail: "A server error has occurred." });
