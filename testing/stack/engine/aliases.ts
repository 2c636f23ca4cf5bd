import { nameOf, type Resource, urnOf } from "./resource";

/** A former URN, or the parts of one that differ. A `parent` of null is none. */
export type Alias = string | { name?: string; type?: string; parent?: string | null; project?: string; stack?: string };

/** Which old resource each new one continues. */
export class Aliases {
  /** By former URN, the present one. */
  private readonly present = new Map<string, string>();
  private readonly former = new Map<string, string>();

  constructor(
    private readonly olds: ReadonlyMap<string, Resource>,
    private readonly registered: ReadonlySet<string>,
  ) {}

  now(urn: string): string {
    return this.present.get(urn) ?? urn;
  }

  /** An old resource of the same URN comes before any alias. */
  claim(next: Resource, aliases: readonly Alias[]): Resource | undefined {
    const { urn } = next;
    if (this.present.has(urn))
      throw new Error(`Duplicate resource URN '${urn}' conflicting with alias on resource with URN '${this.now(urn)}'`);
    const old = [urn, ...this.urnsOf(next, aliases)].map((each) => this.olds.get(each)).find(Boolean);
    if (!old || old.urn === urn) return old;
    if (this.registered.has(old.urn) || this.present.has(old.urn))
      throw new Error(`Duplicate resource alias '${old.urn}' applied to resource with URN '${urn}'`);
    this.present.set(old.urn, urn);
    this.former.set(urn, old.urn);
    return old;
  }

  private urnsOf({ urn, type, parent = "" }: Resource, aliases: readonly Alias[]): string[] {
    const own = aliases.map((alias) => {
      if (typeof alias === "string") return alias;
      const under = alias.parent
        ? (this.former.get(alias.parent) ?? alias.parent)
        : alias.parent === null
          ? ""
          : parent;
      return urnOf(alias.name ?? nameOf(urn), alias.type ?? type, under, alias.project, alias.stack);
    });
    const formerParent = this.former.get(parent);
    if (formerParent === undefined) return own;
    // A child whose name starts with its parent's is taken to have been renamed with it.
    const inherited = [urn, ...own].map((each) => {
      const [name, prefix] = [nameOf(each), nameOf(parent)];
      const formerName = name.startsWith(prefix) ? nameOf(formerParent) + name.slice(prefix.length) : name;
      return urnOf(formerName, each.split("::")[2]?.split("$").at(-1) ?? type, formerParent);
    });
    return [...own, ...inherited];
  }
}
