/** Ends a request with this status and error code. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }

  toResponse(): Response {
    return Response.json({ code: this.code, message: this.message }, { status: this.status });
  }
}

export const invalid = (message: string): ApiError => new ApiError(400, "InvalidParameter", message);

export const incorrectState = (message: string): ApiError => new ApiError(409, "IncorrectState", message);

/** One answer for what does not exist and for what the user may not see. */
export const notFound = (): ApiError =>
  new ApiError(404, "NotAuthorizedOrNotFound", "Authorization failed or requested resource not found.");

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw invalid(message);
}

export function required<T>(value: T | undefined, name: string): T {
  if (value === undefined) throw new ApiError(400, "MissingParameter", `${name} is required`);
  return value;
}

export function found<T>(value: T | undefined): T {
  if (value === undefined) throw notFound();
  return value;
}

/** For an object that a request body names. */
export function related<T>(value: T | undefined, name: string): T {
  if (value !== undefined) return value;
  throw new ApiError(400, "RelatedResourceNotAuthorizedOrNotFound", `${name} is not authorized or not found`);
}
