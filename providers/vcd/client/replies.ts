import { InvalidValue } from "../../../core/errors";
import { HttpError, RequestError } from "../../../core/http/errors";
import { type HttpResponse, ifReadable } from "../../../core/http/response";
import { parseXml, type Xml } from "./xml";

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

const codeOf = (error: unknown): string | undefined =>
  error instanceof HttpError ? faultIn(error.response).minorErrorCode : undefined;

export const BUSY = "BUSY_ENTITY";

export const isBusy = (error: unknown): error is HttpError => codeOf(error) === BUSY;

/** Undefined where the API itself, not a proxy, refuses access: its answer for what is gone and for what is hidden. */
export function unlessForbidden<T>(request: Promise<T>): Promise<T | undefined> {
  return request.catch((error: unknown) => {
    if (codeOf(error) === "ACCESS_TO_RESOURCE_IS_FORBIDDEN" && (error as HttpError).status === 403) return undefined;
    throw error;
  });
}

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
