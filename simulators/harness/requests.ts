/** The token of a bearer `Authorization` header, or "" for any other. */
export const bearerToken = (authorization = ""): string => /^bearer (.+)$/i.exec(authorization)?.[1] ?? "";

/** Whether a parsed value is a JSON object. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);
