import { DOMImplementation, type Element, XMLSerializer } from "@xmldom/xmldom";
import { SaxesParser, type SaxesTagNS } from "saxes";
import { checkNesting, checkTextSize, InvalidValue, SteadyError } from "../../../kit";
import { BEYOND_XML, type Xml } from "./xml";

const VCLOUD = "http://www.vmware.com/vcloud/v1.5";
const XMLNS = "http://www.w3.org/2000/xmlns/";
const CIM = "http://schemas.dmtf.org/wbem/wscim/1/cim-schema/2";
const URIS: ReadonlyMap<string, string> = new Map([
  ["vcloud", VCLOUD],
  ["versions", "http://www.vmware.com/vcloud/versions"],
  ["ovf", "http://schemas.dmtf.org/ovf/envelope/1"],
  ["vmw", "http://www.vmware.com/schema/ovf"],
  ["rasd", `${CIM}/CIM_ResourceAllocationSettingData`],
  ["vssd", `${CIM}/CIM_VirtualSystemSettingData`],
  ["xsi", "http://www.w3.org/2001/XMLSchema-instance"],
  ["xml", "http://www.w3.org/XML/1998/namespace"],
]);
const PREFIXES = new Map([...URIS].map(([prefix, uri]) => [uri, prefix]));

/** Its value is a name, whose prefix means something only within its document. */
const TYPE = "xsi:type";

/** @param usual the namespace whose names go bare: the API's for elements, and none for attributes */
function nameOf(uri: string, local: string, usual: string): string {
  if (uri === usual) return local;
  return PREFIXES.has(uri) ? `${PREFIXES.get(uri)}:${local}` : `{${uri}}${local}`;
}

const PARSING = { xmlns: true, position: false, defaultXMLVersion: "1.0", forceXMLVersion: true } as const;

function toXml(parser: SaxesParser<typeof PARSING>, { uri, local, attributes }: SaxesTagNS): Xml {
  const typeName = (written: string): string => {
    const [type = "", prefix = ""] = written.trim().split(":").reverse();
    const namespace = parser.resolve(prefix);
    return namespace ? nameOf(namespace, type, VCLOUD) : written;
  };
  const attrs = Object.values(attributes)
    .filter((attribute) => attribute.uri !== XMLNS)
    .map((attribute) => {
      const name = nameOf(attribute.uri, attribute.local, "");
      return [name, name === TYPE ? typeName(attribute.value) : attribute.value];
    });
  return { name: nameOf(uri, local, VCLOUD), attrs: Object.fromEntries(attrs), children: [], text: "" };
}

/** Refuses a DTD, and a document past the size or nesting limit. */
export function parseXml(text: string): Xml {
  checkTextSize(text);
  const parser = new SaxesParser(PARSING);
  const document: Xml = { name: "", attrs: {}, children: [], text: "" };
  const open: Xml[] = [];
  const current = (): Xml => open.at(-1) ?? document;
  const addText = (part: string): void => {
    current().text += part;
  };
  parser.on("opentag", (tag) => {
    const xml = toXml(parser, tag);
    current().children.push(xml);
    checkNesting(open.push(xml));
  });
  parser.on("closetag", () => open.pop());
  parser.on("text", addText);
  parser.on("cdata", addText);
  parser.on("doctype", () => {
    throw new InvalidValue("the document has a DTD, which is not accepted");
  });
  parser.on("error", ({ message }) => {
    // A control character in someone's description must not make the VM unreadable.
    if (message === "disallowed character.") return;
    // The parser's message can quote the document, and so a password.
    throw new InvalidValue("the document is not well-formed XML");
  });
  parser.write(text).close();
  return document.children[0] as Xml;
}

function sendable(text: string, where: string): string {
  const code = BEYOND_XML.exec(text)?.[0].charCodeAt(0);
  if (code === undefined) return text;
  const character = `U+${code.toString(16).toUpperCase().padStart(4, "0")}`;
  throw new SteadyError(`${where} holds the character ${character}, which XML cannot carry.`);
}

export function serializeXml(root: Xml): string {
  const document = new DOMImplementation().createDocument(null, "");
  const used = new Map<string, string>();

  const qualify = (name: string, usual: string): [uri: string | null, qualified: string] => {
    const [, foreign, known, local = name] = /^(?:\{(.*)\}|(\w+):)(.+)$/s.exec(name) ?? [];
    const uri = foreign ?? (known === undefined ? usual : URIS.get(known));
    if (uri === undefined) throw new Error(`The prefix of ${name} has no namespace.`);
    if (uri === usual || uri === "") return [uri || null, local];
    const prefix = used.get(uri) ?? PREFIXES.get(uri) ?? `ns${used.size}`;
    if (prefix !== "xml") used.set(uri, prefix);
    return [uri, `${prefix}:${local}`];
  };

  const toNode = ({ name, attrs, children, text }: Xml, inherited?: string): Element => {
    const node = document.createElementNS(...qualify(name, VCLOUD));
    const bare = node.namespaceURI === null ? "" : VCLOUD;
    if (bare !== inherited) node.setAttributeNS(XMLNS, "xmlns", bare);
    for (const [key, value] of Object.entries(attrs)) {
      const written = key === TYPE ? qualify(value, VCLOUD)[1] : sendable(value, `${key} of ${name}`);
      node.setAttributeNS(...qualify(key, ""), written);
    }
    if (text !== "") node.appendChild(document.createTextNode(sendable(text, name)));
    for (const child of children) node.appendChild(toNode(child, bare));
    return node;
  };

  const top = toNode(root);
  for (const [uri, prefix] of used) top.setAttributeNS(XMLNS, `xmlns:${prefix}`, uri);
  // The serializer leaves these raw in text, where a reader would fold them into line feeds.
  const body = new XMLSerializer()
    .serializeToString(top)
    .replace(/[\r\u0085\u2028\u2029]/g, (end) => `&#${end.charCodeAt(0)};`);
  return `<?xml version="1.0" encoding="UTF-8"?>${body}`;
}
