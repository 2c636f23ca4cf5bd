// What the API's refusals mean.
import { HttpError } from "../../../core/http/errors";
import { type HttpResponse, ifReadable } from "../../../core/http/response";
import type { Retryable } from "../../../core/http/retry";

const DENIALS = ["NotAuthorizedOrNotFound", "NotAuthorized", "RelatedResourceNotAuthorizedOrNotFound"];
const PASSING_CODES = ["IncorrectState", "ExternalServerIncorrectState", "LockConflict"];
const PASSING_WORDS = /being modified|try again|hydrating|in progress/i;
const LASTING_CODES = ["InvalidatedRetryToken", "NotAuthorizedOrResourceAlreadyExists", "ResourceLocked"];
const LASTING_WORDS = /already|\b(in use|taken|attached|terminated)\b/i;

export function refusalOf(response: HttpResponse): { code?: string; message?: string } {
  const body = ifReadable(() => response.json<Record<string, unknown> | null>());
  return typeof body?.code === "string" ? { code: body.code, message: String(body.message ?? "") } : {};
}

/** The API's code for a refusal, such as `NoEtagMatch`. A gateway's error has none. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof HttpError ? refusalOf(error.response).code : undefined;
}

/** The API's own answer to a missing permission. As a 404 it may also mean "not there". */
export const isDenied = (error: unknown): error is HttpError => DENIALS.includes(codeOf(error) ?? "");

/** Undefined for an object that is either not there or not for this user. */
export function unlessHidden<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => {
    if (isDenied(error)) return undefined;
    throw error;
  });
}

/**
 * A host without capacity answers 500, and has none a minute later. Only its words tell whether a 409 will pass, and
 * one in unknown words gets a few minutes, as it does from Oracle's provider.
 */
export const retryable: Retryable = (response) => {
  const { code = "", message = "" } = refusalOf(response);
  if (/out of host capacity/i.test(message)) return false;
  if (response.status !== 409 || LASTING_CODES.includes(code) || /\bis terminated\b/i.test(message)) return undefined;
  if (PASSING_CODES.includes(code) || PASSING_WORDS.test(message)) return "busy";
  return LASTING_WORDS.test(message) ? undefined : "overloaded";
};
