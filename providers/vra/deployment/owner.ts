import {
  type Declared,
  declare,
  type FieldOptions,
  identifier,
  type Leaf,
  type Names,
  own,
  type Value,
} from "../../../kit";

/** What comparing needs of the present owner: the domain by the login, empty if the server gives none. */
export function ownerNames(ownedBy: string | undefined): Names {
  const [login, domain = ""] = ownedBy?.toLowerCase().split("@") ?? [];
  return login === undefined ? {} : { owners: { [login]: domain } };
}

function canonical(value: Value, names: Names): string {
  const text = String(value).toLowerCase();
  const [login = "", domain] = text.split("@");
  const known = own(names.owners, login);
  return known === "" || known === domain ? login : text;
}

/** A user or a group. Servers give one with or without the domain, and two that both have one must agree in it. */
export function owner<const O extends FieldOptions>(options: O): Declared<string, string, O> {
  return declare({ ...(identifier().shape as Leaf), canonical }, options);
}
