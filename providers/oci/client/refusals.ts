// What the API's refusals mean.
import { HttpError, type HttpResponse, hasStatus, ifReadable, type Retryable } from "../../../kit";

const DENIALS = ["NotAuthorizedOrNotFound", "NotAuthorized", "RelatedResourceNotAuthorizedOrNotFound"];
const PASSING_CODES = ["IncorrectState", "ExternalServerIncorrectState", "LockConflict"];
const PASSING_WORDS = /being modified|try again|hydrating|in progress/i;
const FINAL_CODES = ["InvalidatedRetryToken", "NotAuthorizedOrResourceAlreadyExists", "ResourceLocked"];
const FINAL_WORDS = /already|\b(in use|taken|attached|terminated)\b/i;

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

/** Undefined if the server answers with one of these. */
export const unlessStatus = <T>(request: Promise<T>, ...statuses: number[]): Promise<T | undefined> =>
  request.catch((error: unknown) => (hasStatus(error, ...statuses) ? undefined : Promise.reject(error)));

/** Undefined for an object that is either not there or not for this user. */
export const unlessHidden = <T>(
  request: Promise<T>,
  onDenial?: (error: HttpError) => unknown,
): Promise<T | undefined> =>
  request.catch((error: unknown) => (isDenied(error) ? void onDenial?.(error) : Promise.reject(error)));

/**
 * A host without capacity answers 500, and has none a minute later. Only its words tell whether a 409 will pass, and
 * one in unknown words gets a few minutes, as it does from Oracle's provider.
 */
export const retryable: Retryable = (response) => {
  const { code = "", message = "" } = refusalOf(response);
  if (/out of host capacity/i.test(message)) return false;
  if (response.status !== 409 || FINAL_CODES.includes(code) || /\bis terminated\b/i.test(message)) return undefined;
  if (PASSING_CODES.includes(code) || PASSING_WORDS.test(message)) return "busy";
  return FINAL_WORDS.test(message) ? undefined : "overloaded";
};
