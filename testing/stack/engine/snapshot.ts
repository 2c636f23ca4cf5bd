import { type Resource, referenceTo, splitReference, withDependencies } from "./resource";

/** The stack's state during one command: what was there, less what is done with, after what the steps have made. */
export class Snapshot {
  /** The old resources. Steps set flags on these, so they are copies. */
  base: Resource[];
  /** Whether a checkpoint has been written. A refresh and an unchanged resource write none by themselves. */
  isWritten = false;
  private readonly made: Resource[] = [];
  private readonly done = new Set<Resource>();
  private readonly renamed = new Map<string, string>();

  constructor(
    private readonly before: readonly Resource[] | undefined,
    private readonly preview: boolean,
  ) {
    this.base = (before ?? []).map((resource) => ({ ...resource }));
  }

  add(resource: Resource, alias: string | undefined): void {
    this.made.push(resource);
    if (alias !== undefined) this.renamed.set(alias, resource.urn);
  }

  drop(old: Resource): void {
    this.done.add(old);
  }

  /** Puts what a refresh found in place of the old resources, without dependencies on what is gone. */
  rebase(found: readonly Resource[]): void {
    const urns = new Set(found.map(({ urn }) => urn));
    this.base = found.map((resource) => withDependencies(resource, (all) => all.filter((urn) => urns.has(urn))));
  }

  /** What the backend holds now. */
  checkpoint(): readonly Resource[] | undefined {
    if (this.preview || !this.isWritten) return this.before;
    const resources = [...this.made, ...this.base.filter((old) => !this.done.has(old))];
    return this.renamed.size > 0 ? resources.map((resource) => this.withNewUrns(resource)) : resources;
  }

  private withNewUrns(resource: Resource): Resource {
    const now = (urn: string): string => this.renamed.get(urn) ?? urn;
    const provider = resource.provider && splitReference(resource.provider);
    return {
      ...withDependencies(resource, (urns) => urns.map(now)),
      urn: now(resource.urn),
      parent: resource.parent && now(resource.parent),
      provider: provider && referenceTo({ ...provider, urn: now(provider.urn) }),
    };
  }
}
