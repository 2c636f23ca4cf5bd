import type { Input } from "@pulumi/pulumi";
import type { Path } from "../values/path";
import type { Value, ValueMap } from "../values/value";

/** What making a change takes. A refusal says why it cannot be made at all. */
export type Effect = "update" | "restart" | "replace" | { readonly refuse: string };

export interface ChangeContext {
  readonly path: Path;
  readonly from: Value | undefined;
  readonly to: Value | undefined;
  /** The resource as the server has it. */
  readonly before: ValueMap;
  /** The same, with the program's values laid over it. */
  readonly after: ValueMap;
  /** The program's values alone. */
  readonly args: ValueMap;
  readonly memo: ValueMap;
  /** Whether the same update writes this place too. One that is declared but ignored is not written. */
  readonly alsoWrites: (path: Path) => boolean;
}

/** The options that hold for everything inside a field too, unless an inner field says otherwise. */
export interface Traits {
  /** Stored and shown as a secret, even if the program gives it in clear. */
  readonly secret?: boolean;
  /** Its text is an id or one of the server's own words, so it stays in clear even while the program leaves it out. */
  readonly public?: boolean;
  /** What a change takes; `update` by default. */
  readonly onChange?: Effect | ((change: ChangeContext) => Effect);
  /** Why the setting has no effect, given the resource's values. It is then neither compared nor written. */
  readonly dormant?: (values: ValueMap) => string | undefined;
  /**
   * For a field that is not part of what the server reports:
   * - `unreported`: written, and compared with what was last applied.
   * - `trigger`: acts once, when turned on.
   * - `createOnly`: steers the creation, and means nothing afterwards.
   * - `local`: steers this library, and is never written.
   */
  readonly role?: "unreported" | "trigger" | "createOnly" | "local";
}

/** How a field stands in the server's JSON. */
export interface Wire {
  readonly name?: string;
  /** The field's value for what a reply holds. */
  readonly read?: (sent: Value | undefined) => Value | undefined;
  /** What a request holds for the field's value. */
  readonly write?: (value: Value) => Value;
}

export interface FieldOptions extends Traits {
  /** The field's hover text, and its row in the reference. */
  readonly doc?: string;
  /** For `toWire` and `fromWire`: its name on the server, a conversion, or `false` if it travels some other way. */
  readonly wire?: string | Wire | false;
  readonly required?: boolean;
  /** Other names under which a program may give it. */
  readonly aliases?: readonly string[];
  /** Nobody can change it once the object is made, so it is no caveat that the server does not report it. */
  readonly immutable?: boolean;
  /** What a new object holds when the program leaves the field out. Any other value was written by someone else. */
  readonly initial?: Value;
  /**
   * For a setting that a deletion reads: whether this value makes it keep something. `false` if no deletion reads it.
   * A replacement deletes with the old settings, so it is refused while a more protective one is not yet recorded.
   * A `local` field that does not say is taken to protect with every new value.
   */
  readonly protects?: false | ((value: Value | undefined) => boolean);
  /** Why the server or a controller writes over a declared value, so that it can never settle. The pack refuses it. */
  readonly overwritten?: (value: Value, args: ValueMap) => string | undefined;
  /** For a collection: why claiming it with `exclusive` may never settle. The pack advises against it. */
  readonly shared?: string;
  /** Takes `""` as a way to leave the field out, as Terraform's providers do. */
  readonly blankIsUnset?: boolean;
  /** For a value that the server fills in and dependents use, such as an address: the arguments that bear on it. */
  readonly stable?: readonly string[];
}

/** The names of objects that references point at, by kind and then by id. */
export type Names = Readonly<Record<string, Readonly<Record<string, string>>>>;

export interface ReferenceTarget {
  /** The kind of object, as in the `names` that a read returns. */
  readonly kind: string;
  /** What an id looks like. Anything else is a name. */
  readonly id: RegExp;
  /** The object's own name, where a reference may add its scope to it. */
  readonly nameIn?: (given: string) => string;
}

export interface Leaf {
  readonly kind: "leaf";
  /** The accepted type, in words. */
  readonly type: string;
  /** The value to send for what a program gave. Throws `InvalidValue`. */
  readonly parse: (input: Value) => Value;
  /** The form in which two spellings of one value are identical. */
  readonly canonical?: (value: Value, names: Names) => Value;
  /** A live value in the notation of a declared one. */
  readonly spell?: (live: Value, like: Value, names: Names) => Value;
  /**
   * The short form by which a program may give a value that only the server knows in full. It equals each value that it
   * is short for, and the output is the full one.
   */
  readonly shortForm?: (value: Value) => Value | undefined;
  /** What is written when the program drops the field. Without it the field is released. */
  readonly cleared?: Value;
  /** Whether `null` is a value, rather than a way to leave the field out. */
  readonly takesNull?: boolean;
  /** Whether its text has a fixed form, such as an address, and so is nobody's secret. */
  readonly fixedForm?: boolean;
  /** What the value, or each of its members, refers to. */
  readonly target?: ReferenceTarget;
}

export interface Group {
  readonly kind: "object";
  readonly fields: Fields;
  /** The field behind every other name. Such a block is written whole, so dropping a value from it is a write. */
  readonly others?: Field | undefined;
}

/** Objects whose position is their identity. The list is owned whole. */
export interface Sequence {
  readonly kind: "list";
  readonly item: Field;
}

/** Owned key by key. */
export interface Keyed {
  readonly kind: "map";
  readonly item: Field;
  readonly foldKey?: (key: string) => string;
  /** How one key compares, where the server has a type for each and a read puts that among the names. */
  readonly itemFor?: (key: string, names: Names) => Field | undefined;
  /** Its keys are dotted paths, which a program may also give as nested objects. */
  readonly dotted?: boolean;
  /** Reads the map from text, where it may be given as a document. Throws `InvalidValue`. */
  readonly fromText?: (text: string) => ValueMap;
  /** An entry that is `null` is an empty object, as in YAML's `name:`. Otherwise it is left out. */
  readonly nullIsEmpty?: boolean;
  /** Whether others' entries are harmless, and so may be outputs. */
  readonly open?: boolean;
}

/** Owned member by member. */
export interface Members {
  readonly kind: "members";
  readonly item: Field;
  /** For members that are objects: the fields that identify one. */
  readonly by?: readonly string[];
  /** Whether a member that the program drops stays on the server. */
  readonly releases?: boolean;
  /** Where it does: whether `exclusive` claims this member all the same. Removing it destroys data, and needs consent. */
  readonly deletable?: (member: Value, resource: { readonly desired: ValueMap; readonly live: ValueMap }) => boolean;
  /** Whether others' members may hold passwords, and so stay out of outputs. */
  readonly private?: boolean;
}

export type Shape = Leaf | Group | Sequence | Keyed | Members;

export interface Field<In = unknown, Out = unknown, Needed extends boolean = boolean, Alias extends string = string> {
  readonly shape: Shape;
  readonly options: FieldOptions;
  /** Carries the types only; never set. `in` is a method, so that a field may be typed as taking less than it does. */
  readonly types?: { in(value: In): void; out: Out; needed: Needed; alias: Alias };
}

export type Fields = Readonly<Record<string, Field>>;

export type Declared<In, Out, O> = Field<
  In,
  Out,
  O extends { required: true } ? true : false,
  O extends { aliases: readonly (infer Alias extends string)[] } ? Alias : never
>;

type TypesOf<F extends Field> = NonNullable<F["types"]>;
export type In<F extends Field> = Parameters<TypesOf<F>["in"]>[0];
export type Out<F extends Field> = TypesOf<F>["out"];

type Needed<F extends Fields> = { [K in keyof F]: TypesOf<F[K]>["needed"] extends true ? K : never }[keyof F];
type Aliased<F extends Fields> = { [K in keyof F]: [TypesOf<F[K]>["alias"]] extends [never] ? never : K }[keyof F];
type Flat<T> = { [K in keyof T]: T[K] } & {};

// Mapping over `keyof` of the fields themselves keeps the comment on each as its hover text.

/** What a program may pass. */
export type Args<F extends Fields> = Flat<
  { -readonly [K in keyof Pick<F, Exclude<Needed<F>, Aliased<F>>>]: Input<In<F[K]>> } & {
    -readonly [K in keyof Omit<F, Exclude<Needed<F>, Aliased<F>>>]?: Input<In<F[K]> | undefined>;
  } & { [K in Aliased<F> as TypesOf<F[K]>["alias"]]?: Input<In<F[K]> | undefined> }
>;

/** The same once it is resolved and validated. */
export type Values<F extends Fields> = Flat<
  { -readonly [K in keyof Pick<F, Needed<F>>]: Out<F[K]> } & { -readonly [K in keyof Omit<F, Needed<F>>]?: Out<F[K]> }
>;

/** Stands in a server's answer for a value that it holds but does not tell. */
export const UNREPORTED = "\u0000unreported";

/** What a server reports of a value of type `T`. */
export type Reported<T> =
  | typeof UNREPORTED
  | undefined
  | (T extends readonly (infer Item)[]
      ? Reported<Item>[]
      : Value extends T
        ? Value
        : T extends object
          ? { [K in keyof T]?: Reported<T[K]> }
          : T extends string
            ? string
            : T);

export function declare<In, Out, O extends FieldOptions>(shape: Shape, options: O | undefined): Declared<In, Out, O> {
  return { shape, options: options ?? {} };
}

export const isShortForm = ({ shape }: Field, value: Value | undefined): boolean =>
  value !== undefined && shape.kind === "leaf" && shape.shortForm?.(value) === value;

/** The field's own name for a name or an alias. */
export function fieldName(fields: Fields, name: string): string | undefined {
  if (Object.hasOwn(fields, name)) return name;
  return Object.keys(fields).find((key) => fields[key]?.options.aliases?.includes(name));
}

/** The declaration one step inside another, if there is one. */
export function innerField({ shape }: Field, segment: string | number): Field | undefined {
  if (shape.kind === "leaf") return undefined;
  if (shape.kind !== "object") return shape.item;
  return shape.fields[fieldName(shape.fields, String(segment)) ?? ""] ?? shape.others;
}

export function fieldAt(root: Field, path: Path): Field | undefined {
  return path.reduce<Field | undefined>((field, segment) => field && innerField(field, segment), root);
}

/** The same path with aliases turned into the fields' own names. */
export function ownPath(root: Field, path: Path): Path {
  return path.map((segment, depth) => {
    const shape = fieldAt(root, path.slice(0, depth))?.shape;
    return (shape?.kind === "object" && fieldName(shape.fields, String(segment))) || segment;
  });
}
