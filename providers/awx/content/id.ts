// A content has no object of its own on the server. Its id is its inventory's, then a token that tells it from the
// inventory's other contents, and for a replacement a part that tells it from its predecessor.
import { createHash } from "node:crypto";

export const MARK_PREFIX = "pulumi_steady_writing_";

const digest = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 12);

export const CONTENT_ID = /^[1-9]\d*(-[\da-f]{12}){1,2}$/;

export const contentId = (inventory: number, origin: string, predecessor?: string): string =>
  [inventory, digest(origin), ...(predecessor === undefined ? [] : [digest(predecessor)])].join("-");

export const inventoryOf = (id: string): string => id.split("-")[0] ?? "";

/** The same for a content and its replacements, and valid as the name of a group in Ansible. */
export const markNameOf = (id: string): string => MARK_PREFIX + id.split("-")[1];
