import type { Path } from "../core/values/path";
import { holds } from "./match/conditions";
import { agreementAt, contentAt, tokensOf } from "./match/keys";
import type { Spot } from "./match/places";
import { isOfType } from "./match/types";
import { kept } from "./memo";
import type { Resource } from "./model";
import type { Other, Types } from "./tables/rows";

interface Entry {
  readonly resource: Resource;
  /** The further resource that it was matched with, if there is only one. */
  readonly via: Resource | undefined;
}

/** The resources under one token, by what they hold at the place that `unlessSame` names. */
type Bucket = Map<string | undefined, Entry[]>;

/** With `field`, the places of `unlessSame` agree only by the kinds that suit a field of that name. */
export type Sought = Other & { readonly field?: Path };

/** A look-up needs a partner or two and not all of them, so a token keeps a few that differ. This keeps the cost linear. */
const MAX_ALIKE = 3;
const MAX_ENTRIES = 6;

/** The resources of a stack, indexed so that the partner of each is found in constant time. */
export class Stack {
  readonly byType = new Map<string, Resource[]>();
  /** By URN and by name. A name that resources of two types share says nothing. */
  private readonly types = new Map<string, string | undefined>();
  private readonly indexes = new Map<Other, Map<string, Bucket>>();

  constructor(readonly resources: readonly Resource[]) {
    for (const resource of resources) {
      const { type, name, urn } = resource;
      kept(this.byType, type, (): Resource[] => []).push(resource);
      if (urn !== undefined) this.types.set(urn, type);
      this.types.set(name, this.types.has(name) && this.types.get(name) !== type ? undefined : type);
    }
  }

  typeOf(reference: string): string | undefined {
    return this.types.get(reference);
  }

  ofType(types: Types): Resource[] {
    return [...this.byType].flatMap(([type, resources]) => (isOfType(type, types) ? resources : []));
  }

  /** Up to `limit` other resources that `other` describes. Relative keys start at `anchor`. */
  partners(resource: Resource, other: Sought, limit: number, anchor?: Spot): Resource[] {
    const index = kept(this.indexes, other, () => this.index(other));
    if (index.size === 0) return [];
    const agrees = other.unlessSame && agreementAt(resource, other.unlessSame[0], anchor, other.field);
    if (agrees === "always") return [];
    const keys = other.on.map(([outer]) => outer);
    const found = new Set<Resource>();
    for (const token of tokensOf(resource, keys, "sought", anchor)) {
      for (const [content, entries] of index.get(token) ?? []) {
        for (const entry of agrees?.(content) ? [] : entries) {
          if (entry.resource !== resource && entry.via !== resource) found.add(entry.resource);
          if (found.size === limit) return [...found];
        }
      }
    }
    return [...found];
  }

  private index(other: Sought): Map<string, Bucket> {
    const index = new Map<string, Bucket>();
    const keys = other.on.map(([, inner]) => inner);
    for (const resource of this.ofType(other.type)) {
      if (!(other.when ?? []).every((condition) => holds(condition, { resource, stack: this }))) continue;
      const further = other.with && this.partners(resource, other.with, 2);
      if (further?.length === 0) continue;
      const content = other.unlessSame && contentAt(resource, other.unlessSame[1], other.field);
      const via = further?.length === 1 ? further[0] : undefined;
      for (const token of tokensOf(resource, keys, "filed")) {
        const bucket = kept(index, token, (): Bucket => new Map());
        const entries = kept(bucket, content, (): Entry[] => []);
        const alike = entries.filter((entry) => entry.via === via);
        if (entries.length < MAX_ENTRIES && alike.length < MAX_ALIKE) entries.push({ resource, via });
      }
    }
    return index;
  }
}
