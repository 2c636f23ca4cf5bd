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

export const crash = (): ApiError => new ApiError(500, { detail: "A server error has occurred." });
