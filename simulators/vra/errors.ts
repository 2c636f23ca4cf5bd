/** Ends a request with this status. Without a message the answer has no body. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    message = "",
  ) {
    super(message);
  }

  toResponse(isBare = false): Response {
    const { status, message } = this;
    const statusCode = isBare ? undefined : status;
    return message ? Response.json({ message, statusCode }, { status }) : new Response(null, { status });
  }
}

export const invalid = (message: string): ApiError => new ApiError(400, message);

export function found<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new ApiError(404, `${what} not found`);
  return value;
}
