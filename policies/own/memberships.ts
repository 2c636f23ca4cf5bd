import { pathsIn } from "../../core/lifecycle/inputs";
import { fieldAt } from "../../core/schema/field";
import { UNKNOWN } from "../../core/values/unknown";
import type { Value } from "../../core/values/value";
import type { Finding } from "../model";
import type { Declared } from "./declared";
import { identityAt } from "./owners";

/** The two ends from which a host's place in a group can be declared. */
const HOST = { token: "awx:Host", field: "groups" };
const GROUP = { token: "awx:Group", field: "hosts" };

/** What `field` points at, as keys that `keysOf` gives for the object meant. */
function targetsOf(declared: Declared, field: string): string[] {
  const { args, definition, resource } = declared;
  const members = [args[field] ?? []].flat();
  const shape = fieldAt(definition.root, [field, 0])?.shape;
  const id = shape?.kind === "leaf" ? shape.target?.id : undefined;
  const isId = (member: Value): boolean => member === UNKNOWN || id?.test(String(member)) === true;
  const inputs = [field, ...(definition.fields[field]?.options.aliases ?? [])];
  // An id says nothing by itself, but the resource that supplies it does.
  const sources = members.some(isId) ? inputs.flatMap((name) => resource.propertyDependencies?.[name] ?? []) : [];
  return [...sources, ...members.flatMap((member) => (isId(member) ? [] : nameKey(declared, member)))];
}

function nameKey(declared: Declared, name: Value | undefined): string[] {
  const inventory = identityAt(declared, "inventory");
  return inventory ? [JSON.stringify([declared.resource.provider, inventory, name])] : [];
}

function keysOf(declared: Declared): string[] {
  return [declared.resource.urn ?? declared.resource.name, ...nameKey(declared, declared.args.name)];
}

const isIgnored = ({ ignored }: Declared, field: string): boolean =>
  ignored.some((path) => path.length === 1 && path[0] === field);

function contested(resources: readonly Declared[], own: typeof HOST, other: typeof HOST): Finding[] {
  const active = ({ token, field }: typeof HOST): Declared[] =>
    resources.filter((declared) => declared.definition.token === token && !isIgnored(declared, field));
  const claims = new Map(
    active(own)
      .filter(({ args }) => pathsIn(args, "exclusive").some(([top]) => top === own.field))
      .flatMap((owner) => {
        const claim = { owner, listed: new Set(targetsOf(owner, own.field)) };
        return keysOf(owner).map((key) => [key, claim] as const);
      }),
  );
  if (claims.size === 0) return [];
  return active(other).flatMap((rival) =>
    [...new Set(targetsOf(rival, other.field).flatMap((key) => claims.get(key) ?? []))].flatMap(({ owner, listed }) => {
      if (keysOf(rival).some((key) => listed.has(key))) return [];
      const text = `This is in \`exclusive\`, but the resource "${rival.resource.name}" adds itself through its \`${other.field}\`, so each run undoes the other's work. Declare that membership here instead, or take \`${own.field}\` out of \`exclusive\`.`;
      return owner.finding("double-owner", "mandatory", [own.field], text);
    }),
  );
}

/** Memberships that one end declares while the other end, owning its list whole, leaves them out. */
export function contestedMemberships(resources: readonly Declared[]): Finding[] {
  return [...contested(resources, GROUP, HOST), ...contested(resources, HOST, GROUP)];
}
