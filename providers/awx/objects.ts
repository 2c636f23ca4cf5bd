// AWX's objects, as its replies hold them and as a program names them.
export const AWX_ID = /^[1-9]\d*$/;

/** `name++organization`. */
export const QUALIFIED = /^(.+)\+\+(.+)$/;

export const bareName = (given: string): string => QUALIFIED.exec(given)?.[1] ?? given;

/** The collections whose names are unique only within an organization. */
export const IN_ORGANIZATIONS = ["inventories", "projects", "credentials", "execution_environments"];

/** What AWX shows in place of a secret. Sent back, it keeps that secret. */
export const ENCRYPTED = "$encrypted$";

export const MOST_LABELS = 100;

/** Stands among the live members for those that the user may not see, so that they count as a difference. */
export const UNSEEN = "(not visible to this user)";

export interface Named {
  readonly id: number;
  readonly name: string;
}

/** What a row says of an object that it refers to, or of a relation: its size and its first few members. */
export interface Summary extends Named {
  readonly organization_id?: number | null;
  readonly count?: number;
  readonly results?: readonly Named[];
}

/** Where an object is, and so where the names in its arguments are looked up. */
export interface Scope {
  readonly organization?: number | null | undefined;
  readonly inventory?: number | undefined;
}

export interface Row extends Named, Scope {
  /** Moves with every save. */
  readonly modified?: string;
  readonly pending_deletion?: boolean;
  readonly summary_fields?: Readonly<Record<string, Summary | undefined>> & {
    /** What this user may do with it. On an inventory, `copy` says whether they may create one in its organization. */
    readonly user_capabilities?: Readonly<Record<string, boolean>>;
  };
  readonly [column: string]: unknown;
}

/** What an inventory holds is in that inventory's organization. */
export const scopeOf = ({ id, type, organization, inventory, summary_fields }: Row): Scope => ({
  organization:
    type === "organization"
      ? id
      : organization === undefined
        ? summary_fields?.inventory?.organization_id
        : organization,
  inventory,
});

export const organizationName = (row: Row): string => row.summary_fields?.organization?.name ?? "";

export const idsOf = (objects: readonly Named[]): string[] => objects.map(({ id }) => String(id));

export const namesOf = (objects: readonly Named[]): Record<string, string> =>
  Object.fromEntries(objects.map(({ id, name }) => [id, name]));

/** The names and ids in a list argument. */
export const textsIn = (value: unknown): string[] => (Array.isArray(value) ? value.map(String) : []);

/** Narrows a list to the objects whose column holds this id, an object with this name, or for `""` nothing. */
export const filterBy = (column: string, given: string): Record<string, string> =>
  given === "" ? { [`${column}__isnull`]: "true" } : { [AWX_ID.test(given) ? column : `${column}__name`]: given };
