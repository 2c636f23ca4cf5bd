import type { Key, Other } from "./rows";

const self: Key = { self: true };
const caseless = (path: string): Key => ({ path, caseless: true });
const group = caseless("resourceGroupName");

/** The child's `link` comes from the parent, or is an id with the parent's name and resource group. */
export function byId(link: string, name = "name"): Other["on"] {
  const part = (extract: RegExp): Key => ({ path: link, extract, caseless: true });
  return [
    [
      [self, caseless(name)],
      [link, part(/([^/]+)$/)],
    ],
    [
      [self, group],
      [link, part(/\/resourceGroups\/([^/]+)/i)],
    ],
  ];
}

/** The child's `link` comes from the parent, or is the parent's name in the same resource group. */
export function byName(link: string, name = "name"): Other["on"] {
  return [
    [[self, caseless(name)], caseless(link)],
    [
      [self, group],
      [link, group],
    ],
  ];
}
