import { InvalidValue } from "../core/errors";
import type { Lock } from "../core/lock/entry";
import { parseLock } from "../core/lock/format";
import { MAX_NESTING } from "../core/values/limits";
import { isMap } from "../core/values/value";

function expect(condition: boolean, place: string, expected: string): asserts condition {
  if (!condition) throw new TypeError(`${place} must be ${expected}`);
}

function isText(value: unknown): boolean {
  return typeof value === "string" && value.trim() !== "";
}

function isTextList(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

/** A value that contains itself is too deep as well. */
function isShallow(value: unknown, levels: number): boolean {
  if (typeof value !== "object" || value === null) return true;
  return levels > 0 && Object.values(value).every((item) => isShallow(item, levels - 1));
}

/** An input may itself be a document that is nested to the limit. */
const MAX_DEPTH = 2 * MAX_NESTING;

export function checkResources(resources: unknown): void {
  expect(Array.isArray(resources), "resources", "an array of { type, name, props }");
  for (const [index, resource] of resources.entries()) {
    const at = `resources[${index}]`;
    expect(isMap(resource), at, "an object with type, name and props");
    const { type, name, urn, provider, providerVersion, props, opts, propertyDependencies: dependencies } = resource;
    expect(isText(type), `${at}.type`, "a type token, such as aws:s3/bucket:Bucket");
    expect(typeof name === "string", `${at}.name`, "a string");
    expect(urn === undefined || typeof urn === "string", `${at}.urn`, "a string");
    expect(provider === undefined || typeof provider === "string", `${at}.provider`, "a string");
    const isVersion = typeof providerVersion === "string" && /^v?\d+\.\d+\.\d/.test(providerVersion);
    expect(providerVersion === undefined || isVersion, `${at}.providerVersion`, "a version, such as 7.8.0");
    expect(isMap(props), `${at}.props`, "an object of inputs");
    expect(isShallow(props, MAX_DEPTH), `${at}.props`, `nested at most ${MAX_DEPTH} levels deep, and not circular`);
    expect(opts === undefined || isMap(opts), `${at}.opts`, "an object");
    expect(isTextList(opts?.ignoreChanges ?? []), `${at}.opts.ignoreChanges`, "an array of paths");
    expect(
      dependencies === undefined || (isMap(dependencies) && Object.values(dependencies).every(isTextList)),
      `${at}.propertyDependencies`,
      "an object that maps inputs to arrays of URNs or names",
    );
  }
}

export function checkWaivers(waivers: unknown, rules: readonly string[]): void {
  expect(Array.isArray(waivers), "waivers", "an array of { rule, resource, reason }");
  for (const [index, waiver] of waivers.entries()) {
    const at = `waivers[${index}]`;
    expect(isMap(waiver), at, "an object with rule, resource and reason");
    expect(rules.includes(waiver.rule as string), `${at}.rule`, `one of ${rules.join(", ")}`);
    expect(isText(waiver.resource), `${at}.resource`, "the name or URN of a resource");
    expect(isText(waiver.reason), `${at}.reason`, "text that says why the finding is accepted");
  }
}

export function lockOption(lock: string | object | undefined): Lock | undefined {
  if (lock === undefined) return undefined;
  try {
    return parseLock(typeof lock === "string" ? lock.replace(/^\ufeff/, "") : JSON.stringify(lock));
  } catch (error) {
    throw error instanceof InvalidValue ? new TypeError(`lock: ${error.message}`) : error;
  }
}

const OPTIONS = ["now", "waivers", "definitions", "lock", "stack"];

export function checkOptions(options: unknown): void {
  expect(isMap(options) && !(options instanceof Date), "options", "an object, such as { now, waivers }");
  for (const key of Object.keys(options))
    expect(OPTIONS.includes(key), `The option ${key}`, "now, waivers, definitions, lock or stack");
  expect(options.stack === undefined || isText(options.stack), "stack", "the name of a stack");
  const now: unknown = options.now;
  expect(now === undefined || (now instanceof Date && !Number.isNaN(now.getTime())), "now", "a valid Date");
  const classes: unknown = options.definitions ?? [];
  const isClasses = Array.isArray(classes) && classes.every((each) => isText(each?.definition?.token));
  expect(isClasses, "definitions", "an array of classes from defineResource");
}
