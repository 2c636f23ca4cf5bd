import type { Declared, Field, FieldOptions, Names, Value, ValueMap } from "../../../kit";
import { declare, identifier, own, parseYaml, toDocument, wrongType } from "../../../kit";
import { canonicalInput, unpackType } from "./input-types";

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

export function inputField(schema: ValueMap = {}): Field<unknown, Value, false, never> {
  const canonical = (value: Value): Value => canonicalInput(value, schema);
  return declare({ kind: "leaf", type: "any value", parse: toDocument, canonical }, undefined);
}

export function typedInput(key: string, names: Names): Field | undefined {
  const type = own(names.inputs, key);
  return type === undefined ? undefined : inputField(unpackType(type));
}
