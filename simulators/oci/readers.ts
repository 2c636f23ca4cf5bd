import { isObject } from "../harness/requests";
import { ApiError, demand } from "./errors";

/** Checks one value of a request body, which `path` names in the error. */
export type Reader<T> = (value: unknown, path: string) => T;
export type Fields<S> = { [K in keyof S]?: S[K] extends Reader<infer T> ? T : never };

function parsed(condition: boolean, path: string, type: string): asserts condition {
  if (!condition) throw new ApiError(400, "CannotParseRequest", `${path || "The body"} must be ${type}`);
}

export const sized =
  (min: number, max: number): Reader<string> =>
  (value, path) => {
    parsed(typeof value === "string", path, "a string");
    demand(value.length >= min && value.length <= max, `${path} size must be between ${min} and ${max}`);
    return value;
  };

export const text = sized(1, 255);
export const anyText = sized(0, 1_000_000);
export const anything: Reader<unknown> = (value) => value;

export const flag: Reader<boolean> = (value, path) => {
  parsed(typeof value === "boolean", path, "a boolean");
  return value;
};

export const float: Reader<number> = (value, path) => {
  parsed(typeof value === "number", path, "a number");
  return value;
};

export const integer: Reader<number> = (value, path) => {
  parsed(Number.isInteger(value), path, "an integer");
  return value as number;
};

export const oneOf =
  (...choices: string[]): Reader<string> =>
  (value, path) => {
    demand(typeof value === "string" && choices.includes(value), `${path} must be one of ${choices.join(", ")}`);
    return value;
  };

export const listOf =
  <T>(item: Reader<T>): Reader<T[]> =>
  (value, path) => {
    parsed(Array.isArray(value), path, "an array");
    return value.map((each, index) => item(each, `${path}[${index}]`));
  };

function entriesOf(value: unknown, path: string): [string, unknown][] {
  parsed(isObject(value), path, "an object");
  return Object.entries(value);
}

export const mapOf =
  <T>(item: Reader<T>): Reader<Record<string, T>> =>
  (value, path) =>
    Object.fromEntries(entriesOf(value, path).map(([key, each]) => [key, item(each, `${path}.${key}`)]));

/** Unknown fields are ignored without a word, and null is the same as absent. */
export const fields =
  <S extends Record<string, Reader<unknown>>>(readers: S): Reader<Fields<S>> =>
  (value, path) =>
    Object.fromEntries(
      entriesOf(value, path)
        .filter(([key, each]) => Object.hasOwn(readers, key) && each !== null && each !== undefined)
        .map(([key, each]) => [key, readers[key]?.(each, path ? `${path}.${key}` : key)]),
    ) as Fields<S>;
