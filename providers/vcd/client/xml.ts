/**
 * An element as plain data. Names carry our prefix for their namespace, whichever the document used: none for the
 * API's own elements, and `{uri}name` where we have no prefix.
 */
export interface Xml {
  name: string;
  attrs: Record<string, string>;
  children: Xml[];
  text: string;
}

type Scalar = string | number | boolean | undefined;

export const mediaType = (short: string): string => `application/vnd.vmware.vcloud.${short}+xml`;

export function element(
  name: string,
  attrs: Record<string, Scalar> = {},
  children: readonly (Xml | undefined | false)[] = [],
): Xml {
  const given = Object.entries(attrs).flatMap(([key, value]) => (value === undefined ? [] : [[key, String(value)]]));
  return { name, attrs: Object.fromEntries(given), children: children.flatMap((child) => child || []), text: "" };
}

export function leaf(name: string, value: Scalar): Xml | undefined {
  return value === undefined ? undefined : { ...element(name), text: String(value) };
}

export function childOf(xml: Xml | undefined, ...names: string[]): Xml | undefined {
  return names.reduce((parent, name) => parent?.children.find((child) => child.name === name), xml);
}

/** All that match the last name, below the first match of each name before it. */
export function childrenOf(xml: Xml | undefined, ...names: string[]): Xml[] {
  return childOf(xml, ...names.slice(0, -1))?.children.filter(({ name }) => name === names.at(-1)) ?? [];
}

export function textOf(xml: Xml | undefined, ...names: string[]): string | undefined {
  return childOf(xml, ...names)?.text;
}

/** @param short a media type's short form, such as `vApp` */
export function hasType({ attrs }: Xml, short: string): boolean {
  return attrs.type?.split(";")[0]?.trim().toLowerCase() === mediaType(short).toLowerCase();
}

export function linkOf(xml: Xml | undefined, rel: string, type?: string): Xml | undefined {
  return childrenOf(xml, "Link").find((link) => link.attrs.rel === rel && (type === undefined || hasType(link, type)));
}
