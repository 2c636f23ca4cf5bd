import { type Fields, fromWire, type Value, type Values, type Wire } from "../../../kit";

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
type Children = readonly (Xml | undefined | false)[];
/** By element: its text, or the whole element. */
type Changes = Readonly<Record<string, Value | Xml | undefined>>;

export const BEYOND_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

export const mediaType = (short: string): string => `application/vnd.vmware.vcloud.${short}+xml`;

export function element(name: string, attrs: Record<string, Scalar> = {}, children: Children = []): Xml {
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

const flagIn = (text: unknown): boolean => /^\s*(true|1)\s*$/.test(String(text));
const numberIn = (text: unknown): number | undefined => (String(text ?? "").trim() ? Number(text) : undefined);

export const flagOf = (xml: Xml | undefined, name: string): boolean | undefined =>
  childOf(xml, name) && flagIn(textOf(xml, name));

export const numberOf = (xml: Xml | undefined, ...names: string[]): number | undefined =>
  numberIn(textOf(xml, ...names));

// A field's `wire` names its element within a section, or as `A/B` one level further in.
export const asFlag = (name: string): Wire => ({ name, read: flagIn });
export const asNumber = (name: string, absent?: number): Wire => ({ name, read: (text) => numberIn(text) ?? absent });
export const asWord = (name: string, blank?: string): Wire => ({ name, read: (text) => text || blank });

/** The values that a section holds for these fields. */
export function valuesIn<F extends Fields>(fields: F, xml: Xml | undefined): Values<F> {
  const texts = (xml?.children ?? []).flatMap(({ name, text, children }) => [
    [name, text],
    ...children.map((inner) => [`${name}/${inner.name}`, inner.text]),
  ]);
  return fromWire(fields, Object.fromEntries(texts)) as Values<F>;
}

/** The names of the fields' elements, in the order in which the fields are declared. */
export const elementNames = (fields: Fields): string[] =>
  Object.values(fields).flatMap(({ options: { wire } }) => (typeof wire === "object" ? wire.name : wire) || []);

/**
 * The children of `live` that `order` names, in that order, with `changes` in place of some; `null` leaves one out.
 * A write replaces a section whole, so whatever is not changed is sent back.
 */
export function inOrder(order: readonly string[], live: Xml | undefined, changes: Changes): (Xml | undefined)[] {
  return order.map((name) => {
    const change = changes[name];
    if (change === undefined) return childOf(live, name);
    return change === null ? undefined : typeof change === "object" ? (change as Xml) : leaf(name, change);
  });
}

export const section = (name: string, children: Children, attrs: Record<string, Scalar> = {}): Xml =>
  element(name, attrs, [element("ovf:Info"), ...children]);

export const referenceTo = (name: string, href?: string | null): Xml | undefined =>
  href ? element(name, { href }) : undefined;
