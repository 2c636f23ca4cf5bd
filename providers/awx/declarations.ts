// What an AWX resource and its fields say about themselves, from which calls.ts makes their calls.
import type {
  AnyTypes,
  Api,
  Change,
  Context,
  FieldOptions,
  Fields,
  ReadContext,
  UpdateContext,
  Value,
  ValueMap,
} from "../../kit";
import type { AwxClient } from "./client";
import type { Named, Row, Scope } from "./objects";
import type { Spellings } from "./spellings";

export interface AwxTypes extends AnyTypes {
  client: AwxClient;
  /** The spellings of references, by argument, and whether a project still owes a sync. */
  memo: ValueMap;
  raw: { readonly row: Row; readonly live: Readonly<Record<string, Live | undefined>> };
  scratch: {
    /** The object's `modified` after this operation's last write. */
    modified: string | undefined;
    /** The document that it last read. A write reads the same text again, and a large one is dear to parse and to hold. */
    parsed: { readonly text: string; readonly value: ValueMap };
    /** The survey that this operation has written. */
    survey: Value;
    /** This operation has made the project, which queues its first sync. */
    isSyncQueued: boolean;
  };
}

export interface AwxOptions extends FieldOptions {
  /** How AWX stores it, where its kind does not tell. */
  readonly storage?: Storage | undefined;
  /** The argument, and its value, without which this one does not apply. */
  readonly onlyWith?: readonly [field: string, value: string];
  /** A second collection that lists the object, and alone shows and accepts this field. */
  readonly endpoint?: string;
  /** An argument with whose every change this one is sent too, so that the server checks it again. */
  readonly resentWith?: string;
  /** An argument whose every change takes this reference off, unless the program declares it. */
  readonly clearedWith?: string;
  /** Of several objects with one name, those that the field can mean. */
  readonly fits?: (target: Row) => boolean;
  /** Asks the server about a value before anything is written, and throws if it will not do. */
  readonly verify?: (client: AwxClient, value: Value) => Promise<void>;
  /** A bare name means an object with the same organization, or inventory, as the one that refers to it. */
  readonly within?: keyof Scope;
  /** Why it cannot refer to this object. With it, an id is looked up as a name is. */
  readonly refuses?: (target: Row, given: string) => string | false;
}

export interface AwxField extends AwxOptions {
  readonly key: string;
  /** A column of the row, or the path of a relation below it: its name in snake case, unless `wire` gives one. */
  readonly column: string;
  /** The collection of the objects that it refers to, such as `organizations`. Empty if it refers to none. */
  readonly refersTo: string;
  /** Whether it applies to an object, given its row or a request's body. */
  applies(row: Readonly<Record<string, unknown>>): boolean;
}

/** The context of a call, with the resource that it is for. */
export type Call<C = Context<AwxTypes>> = C & { readonly model: Model };
export type Update = Call<UpdateContext<AwxTypes>>;
/** The same for one field of the object. */
export type FieldCall<C = Context<AwxTypes>> = Call<C> & { readonly field: AwxField; readonly scope: Scope };
export type FieldRead = FieldCall<ReadContext<AwxTypes>>;

/** One field as the server has it. */
export interface Live {
  readonly value?: Value | undefined;
  /** The names of the objects that it refers to, by id. */
  readonly names?: Record<string, string> | undefined;
  readonly spellings?: Spellings[string] | undefined;
  /** The members of a relation whose ids are known, and how many it has in all. */
  readonly seen?: readonly Named[];
  readonly count?: number;
  /** Why it must not be written. */
  readonly refusal?: string | undefined;
  readonly warning?: string;
  readonly isOverwritten?: boolean;
}

/** One way in which AWX stores a field. */
export interface Storage {
  /** It is read even if nobody needs it. */
  readonly isAlwaysRead?: boolean;
  read(context: FieldRead, row: Row): Promise<Live>;
  /**
   * Checks a value and looks up its names, and writes nothing. It returns the value for the field's column, or the
   * requests that are to follow the row's own. Without it the field is sent as `toWire` has it.
   */
  plan?(
    context: FieldCall & { readonly changes?: readonly Change[] },
    desired: Value,
    live?: Live,
  ): Promise<Value | ((path: string) => Promise<void>)>;
}

/** Objects of one kind that a deletion takes along, or harms. */
export interface Held {
  /** The path of their list below the object, or with `column` that of their own collection. */
  readonly relation: string;
  /** Their column that holds the object's id. */
  readonly column?: string;
  /** The name by which a filter reaches them from the object. With it, those that the user cannot see count too. */
  readonly reverse?: string;
  /** Their token, if a stack can manage them. */
  readonly kind?: string;
  readonly noun: string;
  /** What they would be, if not deleted. */
  readonly consequence?: string;
}

/** What a resource says beside its fields. */
export interface AwxKind {
  /** Its list's path, such as `hosts`. */
  readonly collection: string;
  /** Its word in messages. */
  readonly noun: string;
  /** An object keeps its name for a while after its deletion was accepted. */
  readonly isDeletedInBackground?: boolean;
  /** Its name is unique in all of its parent's organization. */
  readonly isUniqueInOrganization?: boolean;
  /** What is deleted with it, or harmed. That takes `forceDestroy`. */
  holds?(row: Row): readonly Held[];
  /** Deletes it, where a DELETE will not do. */
  remove?(client: AwxClient, row: Row): Promise<void>;
  /** Calls in place of the usual ones, on which they may build. */
  calls?(usual: Api<AwxTypes>): Partial<Api<AwxTypes>>;
}

/** A resource as its calls see it. */
export interface Model extends AwxKind {
  readonly declarations: Fields;
  readonly outputs?: Readonly<Record<string, object>>;
  readonly fields: readonly AwxField[];
  /** The references within which its name is unique. The first is its parent. */
  readonly within: readonly AwxField[];
}
