import type { Annotated, MetadataEntry } from "../model";
import type { Server } from "../server";
import { element, leaves, Xml } from "../xml";
import { link, section } from "./references";
import { at } from "./sections";

export function productSections(server: Server, owner: Annotated): Xml {
  const sections = (owner.productSections ?? []).map(({ info, product, properties, ...names }) =>
    section(
      "ovf:ProductSection",
      { "ovf:class": names.class, "ovf:instance": names.instance },
      info,
      leaves({ "ovf:Product": product }),
      properties.toReversed().map((property) =>
        element(
          "ovf:Property",
          {
            "ovf:key": property.key,
            "ovf:type": property.type,
            "ovf:userConfigurable": property.userConfigurable,
            "ovf:value": property.default,
          },
          leaves({ "ovf:Label": property.label, "ovf:Description": property.description }),
          property.value !== undefined && element("ovf:Value", { "ovf:value": property.value }),
        ),
      ),
    ),
  );
  return element("ProductSectionList", at(server, owner, "productSections/", "productSections"), sections);
}

export function metadataValue(entry: MetadataEntry, tag: "MetadataEntry" | "MetadataValue"): Xml {
  return element(
    tag,
    {},
    entry.domain !== "GENERAL" && new Xml("Domain", { visibility: entry.visibility }, [], entry.domain),
    tag === "MetadataEntry" && leaves({ Key: entry.key }),
    element("TypedValue", { "xsi:type": entry.type }, leaves({ Value: entry.value })),
  );
}

export function metadata(server: Server, owner: Annotated, asSystem: boolean): Xml {
  const where = at(server, owner, "metadata", "metadata");
  const shown = (owner.metadata ?? []).filter(({ visibility }) => asSystem || visibility !== "PRIVATE");
  return element(
    "Metadata",
    where,
    link("add", `${where.href}`, "metadata"),
    shown.map((entry) => metadataValue(entry, "MetadataEntry")),
  );
}
