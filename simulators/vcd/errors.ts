export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Fails a task, never its request, and keeps what the task had changed until then. */
export class HalfApplied extends ApiError {
  constructor(message: string) {
    super(500, "INTERNAL_SERVER_ERROR", message);
  }
}

export const badRequest = (message: string): ApiError => new ApiError(400, "BAD_REQUEST", message);

export const internalError = (message: string): ApiError => new ApiError(500, "INTERNAL_SERVER_ERROR", message);

/** The one answer for what is gone and for what the user may not see. */
export const forbidden = (what: string): ApiError =>
  new ApiError(
    403,
    "ACCESS_TO_RESOURCE_IS_FORBIDDEN",
    `Either you need some or all of the following rights [Base] to perform operations on "${what}" or the target entity is invalid.`,
  );

export function demand(condition: unknown, message: string): asserts condition {
  if (!condition) throw badRequest(message);
}

export function found<T>(entity: T | undefined, what: string): T {
  if (entity === undefined) throw forbidden(what);
  return entity;
}
