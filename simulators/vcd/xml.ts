import type { Element } from "@xmldom/xmldom";
import { badRequest, demand } from "./errors";

const CIM = "http://schemas.dmtf.org/wbem/wscim/1/cim-schema/2";
const NAMESPACES: Record<string, string> = {
  "": "http://www.vmware.com/vcloud/v1.5",
  ovf: "http://schemas.dmtf.org/ovf/envelope/1",
  vmw: "http://www.vmware.com/schema/ovf",
  xsi: "http://www.w3.org/2001/XMLSchema-instance",
  rasd: `${CIM}/CIM_ResourceAllocationSettingData`,
  vssd: `${CIM}/CIM_VirtualSystemSettingData`,
};
export const VERSIONS_NAMESPACE = "http://www.vmware.com/vcloud/versions";
const XMLNS = "http://www.w3.org/2000/xmlns/";
const MAX_DEPTH = 64;
const NOT_XML = /[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/u;

export type Scalar = string | number | boolean;
export type Attributes = Record<string, Scalar | undefined>;
export type Content = Xml | undefined | false | readonly Content[];

const xmldom = (): typeof import("@xmldom/xmldom") => require("@xmldom/xmldom");

/** An element. Names carry the usual prefix of their namespace, whichever one the document chose. */
export class Xml {
  constructor(
    readonly name: string,
    readonly attributes: Attributes,
    readonly children: Xml[],
    readonly content = "",
  ) {}

  attribute(name: string): string | undefined {
    return this.attributes[name]?.toString();
  }

  child(name: string): Xml | undefined {
    return this.children.find((child) => child.name === name);
  }

  all(name: string): Xml[] {
    return this.children.filter((child) => child.name === name);
  }

  text(name: string): string | undefined {
    return this.child(name)?.content;
  }

  /** Go clients write `href=""` for a reference that they do not mean to give. */
  href(name: string): string | undefined {
    return this.child(name)?.attribute("href") || undefined;
  }

  integer(name: string): number | undefined {
    const text = this.text(name)?.trim();
    if (text === undefined) return undefined;
    demand(
      /^[+-]?\d+$/.test(text),
      `cvc-datatype-valid.1.2.1: '${text}' is not a valid value for 'integer' in ${name}.`,
    );
    return Number(text);
  }

  flag(name: string): boolean | undefined {
    return toBoolean(this.text(name));
  }

  is(attribute: string): boolean {
    return toBoolean(this.attribute(attribute)) ?? false;
  }
}

function toBoolean(text: string | undefined): boolean | undefined {
  if (text === undefined) return undefined;
  demand(
    /^(true|false|1|0)$/.test(text.trim()),
    `cvc-datatype-valid.1.2.1: '${text}' is not a valid value for 'boolean'.`,
  );
  return ["true", "1"].includes(text.trim());
}

const flatten = (content: Content): Xml[] => (content instanceof Xml ? [content] : (content || []).flatMap(flatten));

export const element = (name: string, attributes: Attributes = {}, ...content: Content[]): Xml =>
  new Xml(name, attributes, flatten(content));

/** One text element for each value that is there, in order. */
export const leaves = (values: Attributes): Xml[] =>
  Object.entries(values).flatMap(([name, value]) => (value === undefined ? [] : new Xml(name, {}, [], String(value))));

export function parseXml(source: string): Xml {
  const parser = new (xmldom().DOMParser)({
    // The default follows XML 1.1, which also folds U+0085 and U+2028.
    normalizeLineEndings: (text) => text.replace(/\r\n?/g, "\n"),
    onError: (_level, message) => demand(message.includes("replacement character"), message),
  });
  try {
    const document = parser.parseFromString(source, "text/xml");
    demand(!document.doctype && document.documentElement, "DOCTYPE is disallowed.");
    return fromDom(document.documentElement, 0);
  } catch (error) {
    throw badRequest(`Bad request: ${(error as Error).message}`);
  }
}

function usualName({ namespaceURI, localName }: { namespaceURI: string | null; localName: string | null }): string {
  const prefix = Object.keys(NAMESPACES).find((key) => NAMESPACES[key] === namespaceURI);
  if (prefix === undefined) return `{${namespaceURI ?? ""}}${localName}`;
  return prefix ? `${prefix}:${localName}` : `${localName}`;
}

function fromDom(node: Element, depth: number): Xml {
  demand(depth < MAX_DEPTH, "The document is nested too deeply.");
  const attributes = Object.fromEntries(
    [...node.attributes].map((a) => [a.namespaceURI ? usualName(a) : a.name, a.value]),
  );
  const elements = [...node.childNodes].filter((child) => child.nodeType === node.ELEMENT_NODE) as Element[];
  const content = elements.length > 0 ? "" : (node.textContent ?? "");
  demand(
    ![content, ...Object.values(attributes)].some((text) => NOT_XML.test(text)),
    "An invalid XML character was found.",
  );
  return new Xml(
    usualName(node),
    attributes,
    elements.map((child) => fromDom(child, depth + 1)),
    content,
  );
}

export interface Style {
  generatedPrefixes?: boolean;
  defaultNamespace?: string;
  keeps?(element: string): boolean;
}

export function printXml(root: Xml, style: Style = {}): string {
  const { DOMImplementation, XMLSerializer } = xmldom();
  const document = new DOMImplementation().createDocument(null, "");
  const spaces = { ...NAMESPACES, ...(style.defaultNamespace && { "": style.defaultNamespace }) } as typeof NAMESPACES;
  const shown = (prefix: string): string =>
    style.generatedPrefixes ? `ns${Object.keys(spaces).indexOf(prefix) + 2}` : prefix;
  const qualify = (name: string): [string, string] => {
    const [local = "", prefix = ""] = name.split(":").reverse();
    // An attribute cannot use the default namespace, so it has a prefix of its own for it.
    if (prefix === "vcloud") return [spaces[""] ?? "", name];
    return [spaces[prefix] ?? "", shown(prefix) ? `${shown(prefix)}:${local}` : local];
  };
  const toDom = (xml: Xml): Element => {
    const node = document.createElementNS(...qualify(xml.name));
    for (const [name, value] of Object.entries(xml.attributes)) {
      if (value === undefined) continue;
      // The value of xsi:type is itself a qualified name.
      if (name.includes(":"))
        node.setAttributeNS(...qualify(name), name === "xsi:type" ? qualify(`${value}`)[1] : `${value}`);
      else node.setAttribute(name, `${value}`);
    }
    if (xml.content) node.appendChild(document.createTextNode(xml.content));
    for (const child of xml.children) if (style.keeps?.(child.name) ?? true) node.appendChild(toDom(child));
    return node;
  };
  const top = toDom(root);
  // Each element that uses `xsi` declares it. The Go client relies on that when it sends a section's items back.
  for (const [prefix, uri] of Object.entries(spaces).filter(([prefix]) => prefix !== "xsi"))
    top.setAttributeNS(XMLNS, shown(prefix) ? `xmlns:${shown(prefix)}` : "xmlns", uri);
  const text = new XMLSerializer().serializeToString(top).replaceAll("\r", "&#13;");
  return `<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n${text}`;
}
