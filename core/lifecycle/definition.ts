import type { Settings, System } from "../connection/system";
import { lazy } from "../lazy";
import { list } from "../schema/collections";
import { type Field, type Fields, fieldAt, type Values } from "../schema/field";
import type { Problem, Rule } from "../schema/parse";
import { boolean, identifier } from "../schema/scalars";
import { nearest } from "../schema/suggest";
import { type Path, parsePath } from "../values/path";
import type { ValueMap } from "../values/value";
import type { AnyTypes, Api, ApiTypes, AssessContext, Assessed, Context } from "./api";

/** An output that is not an argument. */
export interface Computed<T = unknown> {
  readonly doc: string;
  readonly secret?: boolean;
  /** The arguments that bear on it. While none of them changes, dependents keep seeing its value in a preview. */
  readonly stable?: readonly string[];
  /** The arguments whose values it repeats. It is secret when any part of those is. */
  readonly repeats?: readonly string[];
  /** Carries the type only; never set. */
  readonly type?: T;
}

/** Declares an output that is not an argument. */
export function computed<T>(options: Partial<Omit<Computed, "type">> = {}): Computed<T> {
  return { doc: "", ...options };
}

export type Computeds = Readonly<Record<string, Computed>>;
export type ComputedValues<O extends Computeds> = { [K in keyof O]: O[K] extends Computed<infer T> ? T : never };

/** The arguments that every resource takes. */
export const commonFields = {
  allowReplace: boolean({
    role: "local",
    protects: false,
    doc: "Consents to a change that replaces the object and so destroys its data.",
  }),
  exclusive: list(identifier(), {
    role: "local",
    protects: false,
    doc: "Collections that the program owns whole: entries that it does not declare are drift, and are removed.",
  }),
  reveal: list(identifier(), {
    role: "local",
    protects: false,
    doc: "Fields whose whole live value, with others' entries, goes into the secret output `revealed`.",
  }),
};

/** The arguments without those. */
export const ownArgs = (args: object): ValueMap =>
  Object.fromEntries(Object.entries(args).filter(([name]) => !Object.hasOwn(commonFields, name)));

export interface TypesOf<
  Client,
  F extends Fields,
  O extends Computeds,
  Memo extends object = object,
  Raw = unknown,
  Scratch extends object = object,
> extends ApiTypes {
  client: Client;
  args: Values<F>;
  outputs: ComputedValues<O>;
  memo: Memo;
  raw: Raw;
  scratch: Scratch;
}

/** What a definition adds when its calls go to a dynamic provider that someone else wrote. */
export interface Delegation<T extends ApiTypes = AnyTypes> {
  /** The field behind every argument that `fields` does not name. */
  readonly others: Field;
  /** The type token of hand-written resources that are taken over under the same logical name. */
  readonly formerType: string | undefined;
  /** The places that are secret, though neither the program nor a field says so. */
  secretsIn(args: ValueMap): Path[];
  /** The arguments to go on with, given the stored ones. It runs before they are validated, and throws to refuse them. */
  revise(context: Context<T>, stored: ValueMap): Promise<ValueMap>;
  /** It runs in every `diff`, and a preview's arguments may hold unknown values. */
  assess(context: AssessContext<T>): Promise<Assessed>;
  /** The memo for the object of a hand-written resource, from that resource's outputs and their secret places. */
  inherit(outputs: ValueMap, secrets: readonly Path[]): Partial<T["memo"]>;
  /** The memo with which a replacement starts, from that of the object that it replaces. */
  succeed(memo: Partial<T["memo"]>): Partial<T["memo"]>;
}

export interface Description<
  Client,
  F extends Fields,
  O extends Computeds,
  Memo extends object,
  Raw,
  Scratch extends object = object,
> {
  readonly system: System<Client, Settings>;
  /** The class name, and the last part of the type token. */
  readonly name: string;
  readonly doc?: string;
  readonly fields: F;
  readonly outputs?: O;
  readonly rules?: readonly Rule<Values<NoInfer<F>>>[];
  /** The token of another class whose objects these are too, so that the two never track or delete each other's. */
  readonly kind?: string;
  /** The name that the server keeps unique, and the fields within which it does. */
  readonly unique?: {
    readonly name: keyof F & string;
    readonly within?: readonly (keyof F & string)[];
    /** The name at creation leaves no trace, so a replacement can start under one that proves whose it is. */
    readonly renamesFreely?: boolean;
  };
  /** A resource with `parts` may take this kind of object over, so a deletion first reads the stack's state. */
  readonly mayBePart?: boolean;
  /** For a resource that manages many objects, each of which another resource could track as well. */
  readonly parts?: {
    /** By argument, which is a map from names to objects: the token of the class for one such object. */
    readonly kinds: Readonly<Record<string, string>>;
    /** The argument within which the names are unique. */
    readonly within: keyof F & string;
  };
  /** The kind under which other resources refer to it by its unique name. */
  readonly referencedAs?: string;
  /** Further sets of paths whose values no two objects can share, such as an address and its subnet. */
  readonly claims?: readonly (readonly string[])[];
  /** Whether the old object holds something else that the new one needs, such as a fixed address. */
  collides?(old: ValueMap, next: ValueMap): boolean;
  /**
   * For one thing that different arguments can name, such as a template by name or by id: `args` in the spelling of
   * `applied`, where `memo` proves the two to be the same.
   */
  respell?(args: ValueMap, applied: ValueMap, memo: Partial<Memo>): ValueMap;
  /** The object holds no data of its own, so replacing it needs no consent until someone else has written to it. */
  readonly disposable?: boolean;
  /** Its `setAside` may delete the old object, and so must know of a `retainOnDelete` in the old state. */
  readonly deletesToSetAside?: boolean;
  /** The api has `secretsIn`. Said here, so that other resources' checks need not load their calls. */
  readonly asksForSecrets?: boolean;
  /** Whether the api's `checkNew` has a question for the server about these arguments, given the stored ones. */
  checksNew?(args: ValueMap, stored: ValueMap | undefined): boolean;
  /** `checksNew` and `checkNew` look out for a preview's unknown values. Otherwise neither runs while there is one. */
  readonly checksUnknowns?: boolean;
  /** Its ids are the provider's own, so two objects may have the same one. */
  readonly delegation?: Delegation;
  /** Minutes that an operation may take when `customTimeouts` does not say. */
  readonly timeoutMinutes?: number;
  /** Seconds for which a read may still show what was there before a write. */
  readonly lagSeconds?: number;
  /** A function defers loading the calls until a request is due. */
  readonly api: Api<TypesOf<Client, F, O, Memo, Raw, Scratch>> | (() => Api<TypesOf<Client, F, O, Memo, Raw, Scratch>>);
}

/** A resource as the lifecycle sees it. */
export interface Definition<F extends Fields = Fields, O extends Computeds = Computeds>
  extends Omit<Description<unknown, Fields, Computeds, ValueMap, unknown>, "api" | "rules"> {
  /** Carries the types only; never set. */
  readonly types?: { fields: F; outputs: O };
  /** Such as `awx:Inventory`. */
  readonly token: string;
  /** With the server and the id, what identifies an object. */
  readonly kind: string;
  readonly root: Field;
  readonly outputs: Computeds;
  readonly rules: readonly Rule[];
  api(): Api<AnyTypes>;
}

/** A rule that each path listed in one of the common arguments names a fitting field. */
function listsFields(argument: string, fields: Fields, fits: (path: string) => boolean, what: string): Rule {
  const problem = (args: ValueMap): Problem[] =>
    ((args[argument] ?? []) as string[]).flatMap((path, index) => {
      const reason = `must name ${what}${nearest(path, Object.keys(fields).filter(fits))}`;
      return fits(path) ? [] : [{ path: [argument, index], reason }];
    });
  return { on: [argument], problem };
}

export function define<Client, F extends Fields, O extends Computeds, Memo extends object, Raw, Scratch extends object>(
  description: Description<Client, F, O, Memo, Raw, Scratch>,
): Definition<F, O> {
  const { system, name, api } = description;
  const fields = { ...description.fields, ...commonFields };
  const root: Field = { shape: { kind: "object", fields, others: description.delegation?.others }, options: {} };
  const token = `${system.name}:${name}`;
  const isCollection = (path: string): boolean => {
    const shape = fieldAt(root, parsePath(path))?.shape;
    return shape?.kind === "map" || (shape?.kind === "members" && (!shape.releases || shape.deletable !== undefined));
  };
  return {
    ...description,
    respell: description.respell as Definition["respell"],
    token,
    kind: description.kind ?? token,
    fields,
    root,
    outputs: {
      ...description.outputs,
      revealed: computed({ secret: true, doc: "The whole live value of each field named in `reveal`." }),
    },
    rules: [
      ...((description.rules ?? []) as readonly Rule[]),
      listsFields("exclusive", fields, isCollection, "a collection that is owned entry by entry"),
      listsFields("reveal", fields, (path) => Object.hasOwn(description.fields, path), "an argument"),
    ],
    api: lazy(() => (typeof api === "function" ? api() : api) as unknown as Api<AnyTypes>),
  };
}
