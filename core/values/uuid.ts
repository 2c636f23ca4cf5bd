/** The source of a pattern, for use inside a larger one that ignores letter case. */
export const UUID_PATTERN = "[\\da-f]{8}(?:-[\\da-f]{4}){3}-[\\da-f]{12}";

/** Matches a text that is one UUID. */
export const UUID = new RegExp(`^${UUID_PATTERN}$`, "i");
