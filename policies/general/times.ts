/** Times inside text, in the notations that programs print the clock in. */

const DATE_AND_TIME =
  /(?<!\d)(\d{4})[-/.]?(\d\d)[-/.]?(\d\d)[T _-]?(\d\d)[:.-]?(\d\d)(?:[:.-]?(\d\d)(?:[.,-]?(\d{3})\d{0,6})?)?(?!\d)(?: ?(Z|UTC|[-+]\d\d:?\d\d))?/gi;
/** `toUTCString` and `toString` of a Date. */
const IN_WORDS = /\b(?:\d\d [A-Z][a-z]{2}|[A-Z][a-z]{2} \d\d) \d{4} \d\d:\d\d:\d\d (?:GMT(?:[-+]\d{4})?|[-+]\d{4})/g;
/** `toLocaleString` in the United States. */
const LOCAL = /\b\d\d?\/\d\d?\/\d{4}, \d\d?:\d\d:\d\d\s[AP]M/g;
/** Seconds since 1970, and then any milliseconds, microseconds or nanoseconds. */
const EPOCH = /(?<![\d.])(\d{10})(?:\.?(\d{3})(?:\d{3}){0,2})?(?!\d)/g;

/** In milliseconds since 1970. A time without a zone is read both as UTC and as local time. */
export function timesIn(text: string): number[] {
  if (text.length < 10 || !/\d{4}/.test(text)) return [];
  const times: number[] = [];
  for (const [, year, month, day, hour, minute, second = "00", milli = "000", zone] of text.matchAll(DATE_AND_TIME)) {
    const local = `${year}-${month}-${day}T${hour}:${minute}:${second}.${milli}`;
    const zones = zone === undefined ? ["Z", ""] : [/^[-+]/.test(zone) ? zone : "Z"];
    for (const suffix of zones) times.push(Date.parse(local + suffix));
  }
  for (const pattern of [IN_WORDS, LOCAL]) for (const [time] of text.matchAll(pattern)) times.push(Date.parse(time));
  for (const [, seconds, milli = "000"] of text.matchAll(EPOCH)) times.push(Number(seconds + milli));
  return times.filter(Number.isFinite);
}
