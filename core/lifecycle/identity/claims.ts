// What a run has learned about objects, beyond the one resource that each call of the engine is about.
import type { RunStore } from "../../dynamic-host/run-store";
import { shortHash } from "../../values/hash";
import { valueAt } from "../../values/path";
import type { Value, ValueMap } from "../../values/value";
import type { Definition } from "../definition";
import type { Replaced } from "../state";

/** Why an object must outlive the resource that is being deleted. The state lets go of it. */
export interface Keep extends ValueMap {
  readonly reason: string;
  /** How to end the need. */
  readonly remedy: string;
  /** `destroy --run-program` runs every `get`, and must still delete what the stack manages. */
  readonly unlessDestroying: boolean;
}

/** What this run does to an object that others may name. */
export interface Move extends ValueMap {
  readonly replaced: boolean;
  /** The digest of its name from now on. */
  readonly name: string;
}

/** Names may be secrets, and the store is a file. */
export const digestOf = (name: Value): string => shortHash(String(name));

export const nameDigest = (name: string): string => digestOf(name.trim());

/** What one resource says of all its parts: by kind, their ids or the digests of their names. */
export interface PartList extends ValueMap {
  /** The resource's logical name. */
  readonly by: string;
  readonly holder: string;
  readonly ids: Record<string, string[]>;
}

const sets = new WeakMap<readonly string[], Set<string>>();

/** For a long list that is asked many times. */
export function includes(list: readonly string[] | undefined, item: string): boolean {
  if (!list?.length) return false;
  if (!sets.has(list)) sets.set(list, new Set(list));
  return sets.get(list)?.has(item) === true;
}

export const trackedBy = (name: string): Keep => ({
  reason: `"${name}" tracks it`,
  remedy: "Move or remove that resource",
  unlessDestroying: false,
});

/** One topic of the store, about one thing. */
class Fact<T extends Value> {
  constructor(
    private readonly store: RunStore,
    private readonly topic: string,
  ) {}

  set(owner: string, value: T | undefined): void {
    this.store.set(this.topic, shortHash(owner), value);
  }

  get all(): T[] {
    return this.store.get(this.topic) as T[];
  }

  get first(): T | undefined {
    return this.all[0];
  }
}

/** The logical name of a resource that failed in a run that went on, as with `--continue-on-error`. */
export const programFailure = (store: RunStore): Fact<string> => new Fact(store, "failed");

/** The claims on one server's objects of one kind. An object is its server, kind and id, whichever class tracks it. */
export class Claims {
  constructor(
    private readonly store: RunStore,
    private readonly server: string,
    private readonly definition: Definition,
  ) {}

  private fact<T extends Value>(...about: Value[]): Fact<T> {
    return new Fact(this.store, shortHash(JSON.stringify([this.server, ...about])));
  }

  private own<T extends Value>(topic: string, ...about: Value[]): Fact<T> {
    return this.fact(topic, this.definition.kind, ...about);
  }

  /** Some resource has been checked, which `destroy` never does. */
  get updating(): Fact<true> {
    return new Fact(this.store, "updating");
  }

  /** Why a resource that the program has not come to may want what could be its part. */
  get whyInDoubt(): string | undefined {
    const failed = programFailure(this.store).first;
    return failed && `"${failed}" failed, so the program may not have come to a resource that takes it over`;
  }

  /** Another resource tracks or reads the object. */
  kept(id: string, kind = this.definition.kind): Fact<Keep> {
    return this.fact("kept", kind, id);
  }

  /** The parts that each resource goes on managing, by that resource's id. */
  get parts(): Fact<PartList> {
    return this.fact("parts");
  }

  /** By kind, the ids of the parts that this resource's replacement has dropped, and deletes or hands on by itself. */
  droppedBySuccessor(id: string): Fact<Record<string, string[]>> {
    return this.own("dropped by successor", id);
  }

  /** The names that each resource wants for its parts while it writes, by its URN. */
  get wantedParts(): Fact<PartList> {
    return this.fact("wanted parts");
  }

  /** The logical name of a resource that has the object among its parts, other than the one with the id `except`. */
  partHolder(kind: string, id: string, except?: string): string | undefined {
    return this.parts.all.find(({ holder, ids }) => holder !== except && includes(ids[kind], id))?.by;
  }

  /** A resource that wants this name for an object or for a part, other than the one with the URN `except`. */
  whoWants(kind: string, name: string, except?: string): string | undefined {
    const isIn = ({ holder, ids }: PartList): boolean => holder !== except && includes(ids[kind], nameDigest(name));
    return (
      this.wantedParts.all.find(isIn)?.by ??
      this.fact<string>("wanted", kind, "name", digestOf(name.toLowerCase())).first
    );
  }

  /** The engine has asked to delete the resource that tracks this object. */
  leaving(id: string, kind = this.definition.kind): Fact<true> {
    return this.fact("leaving", kind, id);
  }

  /** Those of the reasons to keep an object that hold in this run. `except` is as for `partHolder`. */
  keeps(id: string, kind = this.definition.kind, except?: string): Keep[] {
    const holder = this.partHolder(kind, id, except);
    const all = [...this.kept(id, kind).all, ...(holder === undefined ? [] : [trackedBy(holder)])];
    return all.filter(({ unlessDestroying }) => !unlessDestroying || this.updating.first);
  }

  /** Why the object must not go with what contains it, and what the user can do. */
  need(id: string, kind: string): string | undefined {
    const [keep] = this.keeps(id, kind);
    return keep && `${keep.reason}. ${keep.remedy}`;
  }

  /** The logical names of the resources that read the object with `get`, or will. */
  read(id: string, kind = this.definition.kind): Fact<string> {
    return this.fact("read", kind, id);
  }

  /** That a `get` needs the object, and what the user can do. */
  whyRead(id: string, kind?: string): string | undefined {
    const reader = this.read(id, kind).first;
    return reader && `"${reader}" reads it with \`get\`. Remove that \`get\``;
  }

  /** Why the object's deletion must fail for now. Without an id, that of any object of the kind. */
  held(id: string | null): Fact<string> {
    return this.own("held", id);
  }

  /** The resources that want a name or an address in `values` for an object that they do not have yet. */
  wanted(values: ValueMap): Fact<string>[] {
    const { unique, claims = [] } = this.definition;
    return [...(unique ? [[unique.name]] : []), ...claims].flatMap((paths) => {
      const parts = paths.flatMap((path) => valueAt(values, path) ?? []);
      return parts.length < paths.length
        ? []
        : [this.own<string>("wanted", ...paths, ...parts.map((part) => digestOf(String(part).toLowerCase())))];
    });
  }

  /** The URNs of the resources that import the object. */
  imported(id: string): Fact<string> {
    return this.own("imported", id);
  }

  /** The object is to be deleted before its replacement is made, so it may well have a name that is wanted. */
  deletedFirst(id: string): Fact<true> {
    return this.own("deleted first", id);
  }

  /** The object has been deleted, or was found to be gone. */
  gone(id: string): Fact<true> {
    return this.own("gone", id);
  }

  /** This run's refresh took the resource out of the state. The checkpoint that a provider reads may still have it. */
  dropped(old: Replaced): Fact<true> {
    return this.own("dropped", ...old);
  }

  /** The `local` settings of the resource whose object has replaced this one. */
  successor(old: Replaced): Fact<ValueMap> {
    return this.own("successor", ...old);
  }

  /** That resource's object has the same id, and so may be the very same one. */
  overwritten(old: Replaced): Fact<true> {
    return this.own("overwritten", ...old);
  }

  /** That resource has `retainOnDelete`. The engine goes by the old state, which may lack it. */
  retained(old: Replaced): Fact<true> {
    return this.own("retained", ...old);
  }

  /** @param kind as in references */
  moved(kind: string, id: string): Fact<Move> {
    return this.fact("moved", kind, id);
  }

  /** A new or renamed object has this name: since this run, or since the one that made it as a replacement. */
  taken(kind: string, name: string): Fact<"now" | "earlier"> {
    return this.fact("taken", kind, digestOf(name));
  }

  /** Some resource gives its object this name as a secret. */
  secretName(name: string): Fact<true> {
    return this.fact("secret name", digestOf(name));
  }

  /** Whether an earlier run on this machine began to write to the object, and was not seen to end. */
  isUnfinished(id: string): boolean {
    return this.store.unfinished.has(this.identity(id));
  }

  setUnfinished(id: string, isUnfinished: boolean): void {
    this.store.unfinished[isUnfinished ? "add" : "delete"](this.identity(id));
  }

  /** Whether a creation on this machine made the object, and was not seen to end. */
  wasLeftBy(maker: string, id: string): boolean {
    return this.isUnfinished(`${maker} ${id}`);
  }

  setLeftBy(maker: string, id: string, isLeft: boolean): void {
    this.setUnfinished(`${maker} ${id}`, isLeft);
  }

  /** The entry of the store's `unfinished` that makes `wasLeftBy` true. */
  leftBy(maker: string, id: string): string {
    return this.identity(`${maker} ${id}`);
  }

  private identity(id: string): string {
    return JSON.stringify([this.server, this.definition.kind, id]);
  }
}
