import { SteadyError } from "../errors";
import type { Names } from "../schema/field";
import { child, type Path } from "../values/path";
import { same } from "../values/same";
import { isMap, type Value, type ValueMap } from "../values/value";
import { META } from "./request";

const FORMAT = 1;

/** All that is known of a resource between runs. It is stored in the outputs, as later calls see nothing else. */
export interface State {
  readonly id: string;
  /** Ties stored inputs to the request of the current run. */
  readonly key: string;
  readonly server: string;
  /** What the server holds. */
  readonly outputs: ValueMap;
  /** What the program declared when it was last applied, and so what is ours. */
  readonly applied: ValueMap;
  readonly names: Names;
  readonly memo: ValueMap;
  readonly secrets: readonly Path[];
  /** Those of the secrets that the server asked for, and the program gave in clear. */
  readonly learned?: readonly Path[] | undefined;
  readonly deleteTimeout?: string | undefined;
  /** What `import` said, where that is not the id. */
  readonly importedAs?: string | undefined;
  /** An operation failed half way. Only an update that succeeds clears it. */
  readonly incomplete?: boolean | undefined;
  /** The server's reason why matching values are not enough. */
  readonly unsettled?: string | undefined;
  readonly stillborn?: boolean | undefined;
  readonly external?: boolean | undefined;
}

/** The stored name of each part. The engine rewrites all state around every write, so its size sets the speed. */
const STORED = {
  id: "i",
  key: "k",
  server: "h",
  names: "n",
  memo: "m",
  secrets: "s",
  learned: "l",
  deleteTimeout: "t",
  importedAs: "p",
  incomplete: "f",
  unsettled: "u",
  stillborn: "b",
  external: "x",
} as const satisfies Partial<Record<keyof State, string>>;

const SAME_AS_OUTPUT = 1;
const LITERAL = 0;
const LIST = 1;

/** Describes `applied` by reference to `output`, so that a value in both is stored once. */
function against(applied: Value, output: Value | undefined): Value {
  if (same(applied, output)) return SAME_AS_OUTPUT;
  if (Array.isArray(applied) && Array.isArray(output))
    return [LIST, ...applied.map((item, i) => against(item, output[i]))];
  if (!isMap(applied) || !isMap(output)) return [LITERAL, applied];
  return Object.fromEntries(Object.entries(applied).map(([key, value]) => [key, against(value, child(output, key))]));
}

function restore(described: Value, output: Value | undefined): Value {
  if (isMap(described)) {
    return Object.fromEntries(
      Object.entries(described).map(([key, inner]) => [key, restore(inner, child(output, key))]),
    );
  }
  if (!Array.isArray(described)) return output ?? null;
  const [form, ...rest] = described;
  return form === LITERAL ? (rest[0] ?? null) : rest.map((inner, index) => restore(inner, child(output, index)));
}

const isEmpty = (value: unknown): boolean => !value || (typeof value === "object" && Object.keys(value).length === 0);

/** The outputs to hand to the engine, before secrets are marked. */
export function packState(state: State): ValueMap {
  const parts = Object.entries(STORED).map(([part, stored]) => [stored, state[part as keyof State]]);
  const meta = { v: FORMAT, ...Object.fromEntries(parts.filter(([, value]) => !isEmpty(value))) };
  return { ...state.outputs, [META]: JSON.stringify({ ...meta, a: against(state.applied, state.outputs) }) };
}

export function unpackState(stored: ValueMap): State {
  const { [META]: text, __provider: _, ...outputs } = stored;
  const meta = typeof text === "string" ? (JSON.parse(text) as ValueMap) : {};
  if (meta.v !== FORMAT) {
    throw new SteadyError(
      typeof meta.v === "number"
        ? `A newer release of pulumi-steady wrote this resource's state (format ${meta.v}). Install that release again.`
        : `This resource's state lacks ${META}. Restore the state, or remove the resource from it and import it again.`,
    );
  }
  const parts = Object.entries(STORED).flatMap(([part, name]) => (name in meta ? [[part, meta[name]]] : []));
  const applied = restore(meta.a ?? {}, outputs);
  return { names: {}, memo: {}, secrets: [], ...Object.fromEntries(parts), outputs, applied };
}
