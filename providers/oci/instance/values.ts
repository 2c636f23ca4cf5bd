import type { ValueMap } from "../../../kit";

/** The entries under these keys that have a value. */
export const pick = (values: unknown, keys: readonly unknown[]): ValueMap =>
  Object.fromEntries(
    Object.entries(values ?? {}).filter(([key, value]) => keys.includes(key) && value !== null && value !== undefined),
  );

export const unlessEmpty = <T extends object>(values: T): T | undefined =>
  Object.values(values).some((value) => value !== undefined) ? values : undefined;
