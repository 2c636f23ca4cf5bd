import { child, UNREPORTED } from "../../../../kit";
import { vmPath } from "../../client/ids";
import { childOf, childrenOf, element, leaf, textOf, type Xml } from "../../client/xml";
import type { Job } from "../machine";
import type { VmRead, VmValues } from "../types";
import { type Entries, entryChanges } from "./entries";

const keyOf = (xml: Xml): string => xml.attrs["ovf:key"] ?? "";
const propertiesOf = (list: Xml): Xml[] =>
  childrenOf(list, "ovf:ProductSection").flatMap((product) => childrenOf(product, "ovf:Property"));

/** Only values that were set count; a property's own `ovf:value` is its default. */
export function readGuestProperties(list: Xml): Record<string, string> {
  return Object.fromEntries(
    propertiesOf(list).flatMap((property) => {
      const value = childOf(property, "ovf:Value");
      return value ? [[keyOf(property), value.attrs["ovf:value"] ?? ""]] : [];
    }),
  );
}

const valued = (property: Xml, value: string | undefined): Xml =>
  element("ovf:Property", property.attrs, [
    ...property.children.filter(({ name }) => name !== "ovf:Value"),
    value !== undefined && element("ovf:Value", { "ovf:value": value }),
  ]);

const newProperty = (key: string): Xml =>
  element("ovf:Property", { "ovf:key": key, "ovf:type": "string", "ovf:userConfigurable": true, "ovf:value": "" }, [
    leaf("ovf:Label", key),
  ]);

/** Whether the property says nothing that `newProperty` would not. A template's definition outlives its value. */
const isBare = (property: Xml): boolean =>
  !property.attrs["ovf:value"] &&
  textOf(property, "ovf:Label") === keyOf(property) &&
  !childOf(property, "ovf:Description");

/** The write replaces all sections, so each is sent back with only these keys changed; `undefined` unsets one. */
export function productSections(list: Xml, changes: ReadonlyMap<string, string | undefined>): Xml {
  const edit = (xml: Xml): Xml | undefined => {
    if (xml.name !== "ovf:Property" || !changes.has(keyOf(xml))) return xml;
    const value = changes.get(keyOf(xml));
    return value === undefined && isBare(xml) ? undefined : valued(xml, value);
  };
  const products = childrenOf(list, "ovf:ProductSection").map((product) =>
    element(product.name, product.attrs, product.children.map(edit)),
  );
  const known = new Set(propertiesOf(list).map(keyOf));
  const added = [...changes].flatMap(([key, value]) =>
    known.has(key) || value === undefined ? [] : [valued(newProperty(key), value)],
  );
  // In a section with a class or an instance, the guest would see the key with those around it.
  const plain = products.find(({ attrs }) => !attrs["ovf:class"] && !attrs["ovf:instance"]);
  const home = plain ?? element("ovf:ProductSection", {}, [element("ovf:Info")]);
  const grown = element(home.name, home.attrs, [...home.children, ...added]);
  const all = plain || added.length === 0 ? products : [...products, home];
  return element(
    "ProductSectionList",
    {},
    all.map((product) => (product === home ? grown : product)),
  );
}

function readExtraConfigs(hardware: Xml | undefined): { key: string; value: string }[] {
  return childrenOf(hardware, "vmw:ExtraConfig").map(({ attrs }) => ({
    key: attrs["vmw:key"] ?? "",
    value: attrs["vmw:value"] ?? "",
  }));
}

/** The server merges extra config, and deletes a key whose value is empty. */
function hardwareSection(live: Xml, changes: ReadonlyMap<string, string | undefined>): Xml {
  return element("ovf:VirtualHardwareSection", {}, [
    ...live.children.filter(({ name }) => name.startsWith("ovf:")),
    ...[...changes].map(([key, value = ""]) =>
      element("vmw:ExtraConfig", { "ovf:required": false, "vmw:key": key, "vmw:value": value }),
    ),
  ]);
}

/** Every VM has entries of the hypervisor's own, so where none shows, none is told. */
export async function extraConfigOf({ client, id }: VmRead, vm: Xml): Promise<VmValues["setExtraConfigs"]> {
  const embedded = readExtraConfigs(childOf(vm, "ovf:VirtualHardwareSection"));
  const entries =
    embedded.length > 0 ? embedded : readExtraConfigs(await client.get(`${vmPath(id)}/virtualHardwareSection/`));
  return entries.length > 0 ? entries : UNREPORTED;
}

export async function writeProperties({ machine, changed, live, raw }: Job): Promise<void> {
  if (!changed.guestProperties) return;
  const changes = entryChanges(live.guestProperties, changed.guestProperties);
  await machine.replace("/productSections", (list) => productSections(list, changes), raw.products);
}

export async function writeExtraConfig({ context, machine, changed, live }: Job): Promise<void> {
  if (!changed.setExtraConfigs) return;
  const byKey = ({ setExtraConfigs: entries }: Job["live"]): Entries<string> =>
    Object.fromEntries(Array.isArray(entries) ? entries.map(({ key, value }) => [key, value]) : []);
  const changes = entryChanges(byKey(live), byKey(changed));
  // A server that shows no entries does not show those that are to go either.
  for (const { path, from, to } of context.changes)
    if (path[0] === "setExtraConfigs" && path.length === 2 && to === undefined)
      changes.set(String(child(from, "key")), undefined);
  await machine.replace("/virtualHardwareSection/", (hardware) => hardwareSection(hardware, changes));
}
