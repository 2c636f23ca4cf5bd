import { type Resource, splitReference } from "./resource";

/** The URNs of what a resource needs: its dependencies, its provider and its parent. */
export function needsOf({ dependencies, provider, parent }: Resource): string[] {
  return [...dependencies, ...(provider ? [splitReference(provider).urn] : []), ...(parent ? [parent] : [])];
}

/** Who needs whom in a list of resources, where each comes after all that it needs. */
export class Graph {
  private readonly direct = new Map<Resource, Resource[]>();

  constructor(private readonly resources: readonly Resource[]) {
    const earlier = new Map<string, Resource[]>();
    for (const resource of resources) {
      this.direct.set(
        resource,
        needsOf(resource).flatMap((urn) => earlier.get(urn) ?? []),
      );
      earlier.set(resource.urn, [...(earlier.get(resource.urn) ?? []), resource]);
    }
  }

  /** These resources' needs, and theirs in turn. */
  neededBy(resources: readonly Resource[]): Set<Resource> {
    const needed = new Set(resources.flatMap((resource) => this.direct.get(resource) ?? []));
    for (const resource of needed) for (const next of this.direct.get(resource) ?? []) needed.add(next);
    return needed;
  }

  /** In order, all that needs `root`, directly or not. The search passes through nothing that is ignored. */
  dependentsOf(root: Resource, isIgnored: (urn: string) => boolean = () => false): Resource[] {
    const reached = new Set([root.urn]);
    return this.resources.slice(this.resources.indexOf(root) + 1).filter((resource) => {
      const depends = !isIgnored(resource.urn) && needsOf(resource).some((urn) => reached.has(urn));
      if (depends) reached.add(resource.urn);
      return depends;
    });
  }

  /** Groups to delete one after the other. The last holds those that need none of the others. */
  deletionOrder(toDelete: readonly Resource[]): Resource[][] {
    const groups: Resource[][] = [];
    const depths = new Map<Resource, number>();
    for (const resource of toDelete) {
      const below = (this.direct.get(resource) ?? []).map((needed) => depths.get(needed) ?? -1);
      const depth = Math.max(-1, ...below) + 1;
      depths.set(resource, depth);
      groups[depth] ??= [];
      groups[depth].push(resource);
    }
    return groups.reverse();
  }
}
