import { demand, forbidden, internalError } from "../errors";
import type { Annotated, MetadataEntry, Vm } from "../model";
import type { Xml } from "../xml";

/** Replaces every property of every section. */
export function writeProductSections(owner: Annotated, list: Xml): void {
  owner.productSections = list.all("ovf:ProductSection").map((section) => ({
    class: section.attribute("ovf:class"),
    instance: section.attribute("ovf:instance"),
    info: section.text("ovf:Info") ?? "",
    product: section.text("ovf:Product"),
    properties: section.all("ovf:Property").map((xml) => {
      const [key, type] = [xml.attribute("ovf:key"), xml.attribute("ovf:type")];
      demand(key && type, "cvc-complex-type.4: Attributes 'ovf:key' and 'ovf:type' must appear on element 'Property'.");
      return {
        key,
        type,
        userConfigurable: xml.is("ovf:userConfigurable"),
        label: xml.text("ovf:Label"),
        description: xml.text("ovf:Description"),
        default: xml.attribute("ovf:value"),
        value: xml.child("ovf:Value")?.attribute("ovf:value"),
      };
    }),
  }));
}

/** Merges. An empty value deletes its key. */
export function writeExtraConfig(vm: Vm, section: Xml): void {
  const config = new Map(Object.entries(vm.extraConfig));
  for (const xml of section.all("vmw:ExtraConfig")) {
    const [key = "", value] = [xml.attribute("vmw:key"), xml.attribute("vmw:value")];
    demand(/^\S+$/.test(key), `Invalid extra configuration key "${key}".`);
    if (value) config.set(key, value);
    else config.delete(key);
  }
  vm.extraConfig = Object.fromEntries(config);
}

/** How each type's value reads back, or undefined when it is not of that type. */
const METADATA_TYPES = new Map<string, (text: string) => string | undefined>([
  ["MetadataStringValue", (text) => text],
  ["MetadataNumberValue", (text) => (/^[+-]?\d+$/.test(text) ? BigInt(text).toString() : undefined)],
  [
    "MetadataBooleanValue",
    (text) => (/^(true|false|1|0)$/.test(text) ? String(text === "true" || text === "1") : undefined),
  ],
  ["MetadataDateTimeValue", (text) => (/^\d{4}-\d\d-\d\dT/.test(text) && new Date(text).toJSON()) || undefined],
]);

/** `xml` is a MetadataEntry or a MetadataValue. */
export function writeMetadata(owner: Annotated, key: string, xml: Xml, asSystem: boolean): void {
  const domain = xml.text("Domain") || "GENERAL";
  const visibility = xml.child("Domain")?.attribute("visibility") || "READWRITE";
  if (domain === "SYSTEM" && !asSystem) throw forbidden("SYSTEM metadata");
  if ((domain === "GENERAL") !== (visibility === "READWRITE"))
    throw internalError(`Visibility ${visibility} is not allowed in domain ${domain}.`);
  const typed = xml.child("TypedValue");
  const type = typed?.attribute("xsi:type")?.split(":").at(-1) ?? "";
  const value = METADATA_TYPES.get(type)?.(typed?.text("Value") ?? "");
  demand(key !== "" && value !== undefined, `Metadata "${key}" has no valid value of type "${type}".`);
  owner.metadata = [
    ...(owner.metadata ?? []).filter((entry) => entry.key !== key || entry.domain !== domain),
    { key, value, type, domain, visibility },
  ];
}

export function metadataEntry(owner: Annotated, key: string, domain: string): MetadataEntry {
  const entry = owner.metadata?.find((other) => other.key === key && other.domain === domain);
  if (!entry) throw forbidden(`metadata ${key}`);
  return entry;
}

export function normalTags(tags: unknown): string[] {
  demand(
    Array.isArray(tags) && tags.every((tag) => typeof tag === "string" && /^.{1,129}$/s.test(tag)),
    "A security tag is text of 1 to 129 characters.",
  );
  return [...new Set(tags.map((tag: string) => tag.toLowerCase()))].sort();
}
