import type { Definition } from "../../../core/lifecycle/definition";
import type { Reading } from "../../../core/lifecycle/reading";
import type { Path } from "../../../core/values/path";
import type { ValueMap } from "../../../core/values/value";

export type Filter = Partial<Record<"organization" | "inventory" | "vdc" | "vapp" | "project" | "compartment", string>>;

/** An object that a list shows. */
export interface Listed {
  /** Its class within the system, such as `Host`. */
  readonly type: string;
  readonly id: string;
  readonly name: string;
  /** What a stack would remember of its whereabouts, which lets reads share requests. */
  readonly memo?: ValueMap;
  /** For an object that others name without a reference: what `Source.handleAt` calls it, and the output that they take. */
  readonly handle?: { readonly key: string; readonly output: string };
}

/** Where a source puts what it finds. */
export interface Listing {
  add(object: Listed): void;
  /** Names what is there but is not for a program to declare. */
  skip(what: string, reason: string): void;
  /** Lists one part of the server. If this user may not, that is reported and the rest goes on. */
  part(what: string, list: () => Promise<void>): Promise<void>;
}

/** An object as its definition has read it. */
export interface Live extends Listed {
  readonly definition: Definition;
  readonly reading: Reading;
  readonly remarks: readonly string[];
}

/** What `adopt --from` must know of a system beyond its definitions. */
export interface Source<Client = never> {
  readonly filters: readonly (keyof Filter)[];
  list(client: Client, filter: Filter, listing: Listing): Promise<void>;
  /** Arguments that are neither read nor declared. */
  readonly undeclared?: readonly string[];
  /** The kinds of reference that go by name, which is unambiguous for them, when the object is not adopted too. */
  readonly namedKinds?: readonly string[];
  /** What a read gives in place of a secret. */
  readonly mask?: string;
  /** Removes, in place, what a program should not own. It returns why the object cannot be declared, if so. */
  prune?(args: ValueMap, object: Live, filter: Filter): string | undefined;
  /** Corrects the places that the definition calls secret. */
  secrets?(paths: Path[], args: ValueMap): Path[];
  handleAt?(path: Path, value: string, object: Live): string | undefined;
}
