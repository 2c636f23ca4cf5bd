import { referencePage } from "../naming";
import type { Cause, Condition, Key, Other, Row } from "../rows";
import { ranOn } from "../verified";

/** The tokens of short names parted by spaces, such as `ec2/vpc`. */
export function aws(names: string): string[] {
  return names.split(/\s+/).map((name) => {
    const file = name.slice(name.indexOf("/") + 1);
    return `aws:${name}:${file.charAt(0).toUpperCase()}${file.slice(1)}`;
  });
}

/** The reference page of the first of these short names. */
export function page(names: string, provider = "aws"): string {
  return referencePage(provider, names.split(/\s/)[0] ?? "");
}

export function report(number: number, repository = "hashicorp/terraform-provider-aws"): string {
  return `https://github.com/${repository}/issues/${number}`;
}

/** The page of an operation in AWS's API reference, such as `ecs-2014-11-13/CreateService`. */
export function operation(name: string): string {
  return `https://docs.aws.amazon.com/goto/WebAPI/${name}`;
}

export const certain = true;
export const ran = ranOn("6.46.0");
export const self: Key = { self: true };
/** A resource may name its own region, and equal names in two regions are two objects. */
const region: Key = { path: "region", otherwise: "" };
export const sameRegion: Other["on"][number] = [region, region];

/** The name at the end of an ARN, or the name itself. */
export function lastPart(path: string): Key {
  return { path, extract: /([^:/]+)$/ };
}

export function is(path: string, ...values: (string | number | boolean)[]): Condition {
  return { path, is: values };
}

export function set(path: string): Condition {
  return { path, set: true };
}

export function unset(path: string): Condition {
  return { path, set: false };
}

/** Resources whose `key` comes from the outer one, or equals its `name`. */
export function child(names: string, key: Key, name?: string, ...when: Condition[]): Other {
  return { type: aws(names), on: [[name ? [self, name] : self, key]], when };
}

/** The same, unless the parent's `members` hold the resource's own `member` too. */
export function unlisted(other: Other, members: string, member: string): Other {
  return { ...other, unlessSame: [members, member] };
}

/** A setting of the parent that a separate resource writes too. */
export function inline(names: string, path: Row["path"], other: Other, more: Partial<Row> = {}): Row {
  return { cause: "inline-and-standalone", type: aws(names), path, with: other, source: page(names), ...more };
}

/** The same, where the parent clears the setting even if the program leaves it out. */
export function always(names: string, path: string, other: Other, more: Partial<Row> = {}): Row[] {
  const fix = `Declare the members in one place, or add "${path}" to ignoreChanges.`;
  return [inline(names, path, other, { fix, ...more }), inline(names, path, other, { fix, ...more, missing: true })];
}

export type Builder = (
  names: string,
  path: Row["path"],
  when: Condition[],
  source?: string,
  more?: Partial<Row>,
) => Row;

/** A builder of rows that share a cause and their words. */
export function family(cause: Cause, why: string, fix: string): Builder {
  return (names, path, when, source = page(names), more = {}) => ({
    cause,
    type: aws(names),
    path,
    when,
    why,
    fix,
    source,
    ...more,
  });
}
