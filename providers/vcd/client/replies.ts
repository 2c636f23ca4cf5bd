import { HttpError, type HttpResponse, InvalidValue, ifReadable, RequestError, SteadyError } from "../../../kit";
import type { Xml } from "./xml";
import { parseXml } from "./xml-codec";

export interface Fault {
  readonly minorErrorCode?: string;
  readonly message?: string;
}

/** `/api` refuses in XML, and `/cloudapi` in JSON. */
export function faultIn(response: HttpResponse): Fault {
  return ifReadable(() => response.json<Fault>()) ?? ifReadable(() => parseXml(response.text).attrs) ?? {};
}

export function describeFault({ message, minorErrorCode }: Fault): string {
  return [message, minorErrorCode && `(${minorErrorCode})`].filter(Boolean).join(" ");
}

/** A task has ended without success. */
export class TaskFailed extends SteadyError {
  constructor(
    message: string,
    readonly code: string | undefined,
  ) {
    super(message);
  }
}

/** The server's name for a refusal, which can come on the request or in its task. */
export function codeOf(error: unknown): string | undefined {
  if (error instanceof TaskFailed) return error.code;
  return error instanceof HttpError ? faultIn(error.response).minorErrorCode : undefined;
}

/** The object has another task, or the user has too many. Either way nothing was started, and it will pass. */
export const meansBusy = (code: string | undefined): boolean =>
  code === "BUSY_ENTITY" || code === "OPERATION_LIMITS_EXCEEDED";

/** Whether the API itself, not a proxy, refuses access: its answer for what is gone, hidden or beyond the user's rights. */
export const isForbidden = (error: unknown): boolean =>
  (!(error instanceof HttpError) || error.status === 403) && codeOf(error) === "ACCESS_TO_RESOURCE_IS_FORBIDDEN";

export const unlessForbidden = <T>(request: Promise<T>): Promise<T | undefined> =>
  request.catch((error: unknown) => (isForbidden(error) ? undefined : Promise.reject(error)));

/** @param action the method and path, for messages */
export function xmlIn(action: string, { text, status }: HttpResponse): Xml {
  try {
    const xml = parseXml(text);
    if (xml.name.startsWith("{") || xml.name === "Error") throw new InvalidValue("it is not a document of the API");
    return xml;
  } catch (error) {
    if (!(error instanceof InvalidValue)) throw error;
    const problem = `${action} answered HTTP ${status}, but ${error.message}.`;
    throw new RequestError(`${problem} Check that the URL names a Cloud Director server.`, true);
  }
}
