import { HttpError } from "./errors";

/** Whether the server answered with one of these statuses. */
export const hasStatus = (error: unknown, ...statuses: number[]): error is HttpError =>
  error instanceof HttpError && statuses.includes(error.status);
