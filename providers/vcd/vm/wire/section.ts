import { childOf, element, leaf, textOf, type Xml } from "../../client/xml";

type Scalar = string | number | boolean | undefined;

export function flagOf(xml: Xml | undefined, ...names: string[]): boolean | undefined {
  const text = textOf(xml, ...names)?.trim();
  return text === undefined ? undefined : text === "true" || text === "1";
}

export function numberOf(xml: Xml | undefined, ...names: string[]): number | undefined {
  const text = textOf(xml, ...names)?.trim();
  return text ? Number(text) : undefined;
}

/**
 * The children of `live` that `order` names, in that order, with `changes` in place of some; `null` leaves one out.
 * A write replaces a section whole, so whatever is not changed is sent back.
 */
export function inOrder(
  order: readonly string[],
  live: Xml | undefined,
  changes: Readonly<Record<string, Scalar | Xml | null>> = {},
): (Xml | undefined)[] {
  return order.map((name) => {
    const change = changes[name];
    if (change === undefined) return childOf(live, name);
    return change === null ? undefined : typeof change === "object" ? change : leaf(name, change);
  });
}

export function section(name: string, children: readonly (Xml | undefined)[], attrs: Record<string, Scalar> = {}): Xml {
  return element(name, attrs, [element("ovf:Info"), ...children]);
}

export function referenceTo(name: string, href: string | undefined): Xml | undefined {
  return href === undefined ? undefined : element(name, { href });
}
