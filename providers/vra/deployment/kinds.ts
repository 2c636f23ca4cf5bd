import type { Declared, FieldOptions, Names, Value } from "../../../kit";
import { declare, identifier, own, parseYaml, wrongType } from "../../../kit";

/** A template's YAML. It is sent as written, and compared by meaning. */
export function content<const O extends FieldOptions>(options: O): Declared<string, string, O> {
  const parse = (input: Value): string => {
    if (typeof input !== "string") throw wrongType("YAML text", input);
    parseYaml(input);
    return input.replace(/^\ufeff/, "");
  };
  const canonical = (value: Value): Value => parseYaml(String(value));
  return declare({ kind: "leaf", type: "YAML text", parse, canonical }, options);
}

/** What comparing needs of the present owner: the domain by the login, empty if the server gives none. */
export function ownerNames(ownedBy: string | undefined): Names {
  const [login, domain = ""] = ownedBy?.toLowerCase().split("@") ?? [];
  return login === undefined ? {} : { owners: { [login]: domain } };
}

function canonicalOwner(value: Value, names: Names): string {
  const text = String(value).toLowerCase();
  const [login = "", domain] = text.split("@");
  const known = own(names.owners, login);
  return known === "" || known === domain ? login : text;
}

/** A user or a group. Servers give one with or without the domain, and two that both have one must agree in it. */
export function owner<const O extends FieldOptions>(options: O): Declared<string, string, O> {
  const shape = { ...identifier().shape, canonical: canonicalOwner };
  return declare(shape, options);
}
