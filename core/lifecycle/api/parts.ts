// What the calls of a definition with `parts` are given.
import type { ValueMap } from "../../values/value";

/** One of the many objects that a resource with `parts` manages, or might. */
export interface Part {
  readonly argument: string;
  readonly name: string;
  readonly id: string;
}

/** The claims of the stack's other resources. Each is given by its logical name. */
export interface Neighbours {
  /** Another resource that declares the same name in the same place. */
  rivalOf(argument: string, name: string): string | undefined;
  /** The resource that tracks the object, and whether the program takes it away from that one. */
  holderOf(part: Part): { readonly name: string; readonly letsGo: boolean } | undefined;
  /** Why the object must not be deleted. */
  whyKept(part: Part): string | undefined;
  /** A resource that may turn out to declare the name, since this run has left it out and its place is a secret. */
  whoMayDeclare(argument: string, name: string): string | undefined;
  /** A resource whose write under this name is under way, or has failed. */
  whoWants(argument: string, name: string): string | undefined;
  /** Why it cannot be told, at the end of the run, whether another resource takes a part. */
  whyInDoubt(): string | undefined;
  /** Lets another resource take these former parts, in a later run if this one fails. */
  release(parts: readonly Part[]): void;
  /**
   * Records what is left to the other resources, for a refresh, which cannot ask.
   * @param existing the objects on the server that are not parts
   * @param isClaimed whether `exclusive` claims them
   */
  leaveToOthers(argument: string, existing: readonly Part[], isClaimed: boolean): void;
}

export interface Parts {
  /** By name, the ids of the objects that are the resource's own. */
  ids(argument: string): Map<string, string>;
  /** The ids of those of the resource that this one is being made to replace. */
  predecessorIds(argument: string): Set<string>;
  /** Sets them. State keeps them, and no other resource of the stack deletes them. */
  track(argument: string, ids: ReadonlyMap<string, string>): void;
  /** What was last applied. For a replacement, that is what its predecessor applied to the parts that it has taken. */
  applied(): ValueMap;
  isLeftToOthers(argument: string, name: string): boolean;
  /** Leaves these objects to `deleteParts`. One that the state is to remember stays among the tracked ones. */
  postpone(parts: readonly Part[]): void;
  /** @param isHere whether another resource's value for `parts.within` means the same place as this one's */
  neighbours(isHere: (within: string) => Promise<boolean>): Promise<Neighbours>;
}
