import { childOf, childrenOf, element, leaf, textOf, type Xml } from "../client/xml";
import type { MetadataEntry } from "./guest-fields";

export function readMetadata(metadata: Xml): MetadataEntry[] {
  return childrenOf(metadata, "MetadataEntry").map((entry) => {
    const type = childOf(entry, "TypedValue")?.attrs["xsi:type"]?.replace(/^.*:/, "");
    return {
      key: textOf(entry, "Key") ?? "",
      value: textOf(entry, "TypedValue", "Value") ?? "",
      type: (type ?? "MetadataStringValue") as MetadataEntry["type"],
      userAccess: (childOf(entry, "Domain")?.attrs.visibility ?? "READWRITE") as MetadataEntry["userAccess"],
      isSystem: textOf(entry, "Domain") === "SYSTEM",
    };
  });
}

const MEANING: Record<string, (text: string) => unknown> = {
  MetadataNumberValue: (text) => (/^\s*[+-]?\d+\s*$/.test(text) ? BigInt(text) : Number(text)),
  MetadataBooleanValue: (text) => ({ 1: "true", 0: "false" })[text.trim()] ?? text.trim().toLowerCase(),
  MetadataDateTimeValue: Date.parse,
};

/** Whether `text` is the entry's value, which the server may have reformatted for its type. */
export function holdsValue({ type = "MetadataStringValue", value }: MetadataEntry, text: string): boolean {
  const meaning = MEANING[type];
  return value === text || (meaning !== undefined && meaning(value) === meaning(text));
}

export function metadataBody(entries: readonly MetadataEntry[]): Xml {
  const entryOf = ({ key, value, type = "MetadataStringValue", isSystem, userAccess }: MetadataEntry): Xml => {
    const visibility = !isSystem ? "READWRITE" : userAccess === "PRIVATE" ? userAccess : "READONLY";
    return element("MetadataEntry", {}, [
      { ...element("Domain", { visibility }), text: isSystem ? "SYSTEM" : "GENERAL" },
      leaf("Key", key),
      element("TypedValue", { "xsi:type": type }, [leaf("Value", value)]),
    ]);
  };
  return element("Metadata", {}, entries.map(entryOf));
}
