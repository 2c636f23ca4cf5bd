import type { Path } from "../../values/path";
import type {
  CheckDeleteContext,
  CheckNewContext,
  Context,
  CreateContext,
  DeleteContext,
  LookUpContext,
  ReadContext,
  RemainsContext,
  SecretsContext,
  SetAsideContext,
  UpdateContext,
  ValidateContext,
} from "./contexts";
import type { Part } from "./parts";
import type { ApiTypes, Current, Snapshot } from "./types";

/** How a resource talks to its server. It neither compares nor verifies: the lifecycle does. */
export interface Api<T extends ApiTypes = ApiTypes> {
  /** Returns nothing only on proof that the object is gone, and throws when in doubt. */
  read(context: ReadContext<T>): Promise<Snapshot<T> | undefined>;
  /** Returns the new id. Reported fields that it leaves out are then written through `update`. */
  create(context: CreateContext<T>): Promise<string>;
  update(context: UpdateContext<T>): Promise<void>;
  /** Ends a creation or an update whose values have been read back, as by removing a mark. */
  finish?(context: Context<T> & { readonly id: string; readonly current: Current<T> }): Promise<void>;
  /** Deletes those of the postponed parts that nothing has taken. It is called when the program has ended. */
  deleteParts?(
    context: Context<T> & {
      readonly id: string;
      readonly current: Current<T>;
      readonly postponed: readonly Part[];
      /** A resource that failed or was skipped, so that the program may have more to declare. */
      readonly unfinished: string | undefined;
    },
  ): Promise<void>;
  /** Succeeds if the object has gone since it was read. */
  delete(context: DeleteContext<T>): Promise<void>;
  /** Throws if the object must not or cannot be deleted. It runs before a deletion, and before a replacement starts. */
  checkDelete?(context: CheckDeleteContext<T>): Promise<void>;
  /** Says what `deleteRemains` would delete of an object that is gone. While there is any, a refresh keeps the state. */
  describeRemains?(context: RemainsContext<T>): Promise<string | undefined>;
  /** Runs in place of `delete` when the object is gone, for a part that was kept until its replacement ran. */
  deleteRemains?(context: RemainsContext<T>): Promise<void>;
  /**
   * Runs before a replacement is created. It frees what the new object needs and the old one holds, apart from the
   * unique name, and keeps the old one's data whole.
   */
  setAside?(context: SetAsideContext<T>): Promise<void>;
  /** The ids of the objects that have a referenced name now. It is asked only when a read leaves that in doubt. */
  lookUp?(context: LookUpContext<T>): Promise<readonly string[]>;
  /** The id of the object that holds the unique name in `args`, if one does. */
  find?(context: Context<T>): Promise<string | undefined>;
  /**
   * Throws if the object could not hold `args`, and warns of what may yet come to be, such as a missing parent. It runs
   * for a new or a changed resource, previews included, when `checksNew` says so. A failed request fails no preview.
   */
  checkNew?(context: CheckNewContext<T>): Promise<void>;
  /** Throws if `args` could not be created. It runs before a replacement gives up the old object, and writes nothing. */
  validate?(context: ValidateContext<T>): Promise<void>;
  /**
   * The places in `args` that the server treats as secret. It is asked before changed arguments are shown or stored,
   * and should make no request for a place that `stored` already has. In a preview `args` may hold unknown values.
   */
  secretsIn?(context: SecretsContext<T>, stored: Partial<T["args"]> | undefined): Promise<Path[]>;
  /** The object's id for what a user gave to `import` or `get`. Throws if that is no id. */
  identify?(context: Context<T>, given: string): Promise<string>;
}
