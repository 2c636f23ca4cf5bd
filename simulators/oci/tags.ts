import { demand, invalid } from "./errors";
import type { DefinedTags, Tagged } from "./model";
import type { Server } from "./server";

const NAME = /^[!-\-/-~]{1,100}$/;

export function spelling(names: Iterable<string>, name: string): string | undefined {
  return [...names].find((each) => each.toLowerCase() === name.toLowerCase());
}

/** Names take the spelling of their definition. */
function fold({ tagNamespaces }: Server, tags: DefinedTags): DefinedTags {
  const folded: DefinedTags = {};
  for (const [givenSpace, values] of Object.entries(tags)) {
    const space = spelling(tagNamespaces.keys(), givenSpace);
    if (!space) throw invalid(`Invalid tags: TagNamespace ${givenSpace} does not exist`);
    for (const [givenKey, value] of Object.entries(values)) {
      const key = spelling(tagNamespaces.get(space) ?? [], givenKey);
      if (!key) throw invalid(`Invalid tags: TagDefinition ${givenKey} does not exist in ${space}`);
      demand(folded[space]?.[key] === undefined, `Invalid tags: ${space}.${key} is given twice`);
      folded[space] = { ...folded[space], [key]: value };
    }
  }
  return folded;
}

function overlay(under: DefinedTags, over: DefinedTags): DefinedTags {
  const spaces = Object.keys({ ...under, ...over });
  return Object.fromEntries(spaces.map((space) => [space, { ...under[space], ...over[space] }]));
}

/** The tags after a write, in which a map that is given replaces the whole map. */
export function writtenTags(server: Server, current: Tagged & { id?: string }, given: Partial<Tagged>): Tagged {
  const { freeformTags = current.freeformTags } = given;
  const returning = server.dialects.has("tag-defaults-return") && server.defaultedTags.get(current.id ?? "");
  const definedTags = given.definedTags
    ? overlay(returning || {}, fold(server, given.definedTags))
    : current.definedTags;
  const names = Object.keys(freeformTags);
  for (const name of names) demand(NAME.test(name), `Invalid tags: ${JSON.stringify(name)} is not a valid key`);
  demand(names.length <= 10, "Invalid tags: at most 10 free-form tags are allowed");
  demand(Object.values(definedTags).flatMap(Object.keys).length <= 64, "Invalid tags: more than 64 defined tags");
  demand(Buffer.byteLength(JSON.stringify([freeformTags, definedTags])) <= 5120, "Invalid tags: more than 5 KB");
  return { freeformTags, definedTags };
}

export function tagDefaults(server: Server, compartmentId: string): DefinedTags {
  const usual: DefinedTags = { "Oracle-Tags": { CreatedBy: "deployer", CreatedOn: server.now() } };
  return structuredClone(server.tagDefaults.get(compartmentId) ?? (server.isAppliance ? {} : usual));
}

/** The launch's tags, as its VNIC and its volumes get them. */
export function inheritedTags({ dialects }: Server, { freeformTags, definedTags }: Tagged): Tagged {
  return { freeformTags: dialects.has("unshared-tags") ? {} : { ...freeformTags }, definedTags };
}

/** The tags of a new object: those given, over the compartment's defaults. */
export function createdTags(server: Server, compartmentId: string, given: Partial<Tagged>): Tagged {
  const { freeformTags, definedTags } = writtenTags(server, { freeformTags: {}, definedTags: {} }, given);
  const defaults = tagDefaults(server, compartmentId);
  for (const [space, values] of Object.entries(defaults)) {
    for (const [key, value] of Object.entries(values)) {
      demand(value || definedTags[space]?.[key], `Invalid tags: the required tag ${space}.${key} has no value`);
    }
  }
  return { freeformTags, definedTags: overlay(defaults, definedTags) };
}
