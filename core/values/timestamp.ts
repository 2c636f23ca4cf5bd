const RFC_3339 = /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d:\d\d)(\.\d+)?(Z|[-+]\d\d:\d\d)$/i;

/** An RFC 3339 time in UTC, with `Z` and with its fraction as given; nothing for other text. */
export function utcTimestamp(text: string): string | undefined {
  const [, date, time, fraction = "", zone] = RFC_3339.exec(text) ?? [];
  if (zone === undefined) return undefined;
  // Date takes 30 February for a day in March.
  if (!new Date(`${date}T${time}Z`).toJSON()?.startsWith(`${date}T${time}`)) return undefined;
  const utc: string | null = new Date(`${date}T${time}${zone.toUpperCase()}`).toJSON();
  return utc?.length === 24 ? `${utc.slice(0, 19)}${fraction}Z` : undefined;
}
