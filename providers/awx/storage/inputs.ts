// A credential's inputs. A write replaces them all, and a secret one reads as a mask, which keeps it when sent back.
import {
  type Context,
  type Declared,
  declare,
  hasUnknown,
  type Leaf,
  mapOf,
  nearest,
  own,
  type Path,
  parseVariables,
  type SecretsContext,
  SteadyError,
  UNKNOWN,
  UNREPORTED,
  type Value,
  type ValueMap,
  wrongType,
} from "../../../kit";
import type { AwxOptions, AwxTypes, Storage } from "../declarations";
import { lookUp } from "../lookups";
import { ENCRYPTED } from "../objects";

interface Input {
  readonly id: string;
  readonly type?: string;
  readonly secret?: boolean;
  readonly ask_at_runtime?: boolean;
}

const TYPE = { key: "credentialType", refersTo: "credential_types" };

async function inputsOf({ client, args }: Context<AwxTypes>, type = args.credentialType): Promise<Input[]> {
  const { inputs } = await lookUp({ client, field: TYPE }, String(type));
  return (inputs as { fields?: Input[] } | undefined)?.fields ?? [];
}

/** The value as AWX takes it, which converts nothing. */
function checked(known: readonly Input[], key: string, value: Value): Value {
  const input = known.find(({ id }) => id === key);
  const keys = known.map(({ id }) => id);
  const problem = (reason: string): Error => new SteadyError(`inputs.${key}: ${reason}.`);
  if (!input) throw problem(`is not an input of this type${nearest(key, keys)}`);
  if (value === UNKNOWN) return value;
  if (input.type === "boolean" && /^(true|false)$/.test(String(value))) return String(value) === "true";
  if (input.type === "boolean") throw problem("must be true or false");
  // YAML reads 010 as 8 and yes as true, so the text that was meant is lost.
  if (typeof value !== "string") throw problem("must be text; put it in quotes");
  if (value.startsWith(ENCRYPTED) && value !== ENCRYPTED) throw problem("starts with AWX's own mark for a secret");
  return value;
}

/** The inputs that the type calls secret. In a preview the type may not exist yet, and then any may be. */
export async function secretInputs(context: SecretsContext<AwxTypes>): Promise<Path[]> {
  const { args, preview } = context;
  const given = Object.entries(mapOf(args.inputs));
  if (given.length === 0) return [];
  const ask = (): Promise<Input[]> => inputsOf(context);
  const known = hasUnknown(args.credentialType) ? undefined : await (preview ? ask().catch(() => undefined) : ask());
  if (known) for (const [key, value] of given) checked(known, key, value);
  return given.flatMap(([key]) => (!known || known.find(({ id }) => id === key)?.secret ? [["inputs", key]] : []));
}

const storage: Storage = {
  async read(context, row) {
    const declared = mapOf(context.args.inputs);
    const stored = mapOf(row.inputs as Value);
    const known = Object.values(declared).includes("ASK") ? await inputsOf(context, row.credential_type as Value) : [];
    // AWX would show each of these as it is, so a mask in its place is some other value.
    const isShown = (key: string, value: Value): boolean =>
      value === "" ||
      value === ENCRYPTED ||
      (value === "ASK" && known.some((one) => one.id === key && one.ask_at_runtime));
    const value: ValueMap = { ...stored };
    for (const [key, ours] of Object.entries(declared)) {
      if (own(stored, key) === ENCRYPTED && !isShown(key, ours)) value[key] = UNREPORTED;
      // An empty secret is not stored.
      if (own(stored, key) === undefined && ours === "") value[key] = "";
    }
    return { value };
  },

  async plan(context, desired, live) {
    const known = await inputsOf(context);
    const held = mapOf(live?.value);
    const isMasked = (key: string): boolean => own(held, key) === UNREPORTED || own(held, key) === ENCRYPTED;
    const isChanged = (key: string): boolean =>
      !!context.changes?.some(({ path }) => path[0] === "inputs" && path[1] === key);
    const inputs: ValueMap = {};
    for (const key of Object.keys(held)) if (isMasked(key) && !isChanged(key)) inputs[key] = ENCRYPTED;
    for (const [key, value] of Object.entries(mapOf(desired))) {
      if (value === ENCRYPTED && !isMasked(key))
        throw new SteadyError(`inputs.${key}: asks to keep a stored secret, and AWX holds none. Give its value.`);
      // AWX crashes on a vault id that it does not hold already, even an empty one.
      if (key === "vault_id" && value === "") continue;
      inputs[key] ??= live && !isChanged(key) ? value : checked(known, key, value);
    }
    return inputs;
  },
};

const input: Leaf = {
  kind: "leaf",
  type: "text or boolean",
  parse(value) {
    if (typeof value === "object") throw wrongType("text, true or false", value);
    return value;
  },
  canonical: String,
};

export function credentialInputs(options: AwxOptions): Declared<string | object, ValueMap, object> {
  return declare({ kind: "map", item: declare(input, {}), fromText: parseVariables }, { ...options, storage });
}
