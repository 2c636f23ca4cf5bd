// Puts edited entries back between the comments, commas and blank lines that stood around them.
import type { Entry, Mapping, Outline } from "./outline";

/** What now stands where an entry stood. */
export interface Place {
  readonly entry: Entry;
  /** New entries that go before it. */
  readonly added: readonly string[];
  /** Nothing if it is removed. */
  readonly text?: string;
  /** What is left of one that is removed. */
  readonly comments?: string;
}

/** @param last new entries that go at the end */
type Layout = (outline: Outline, mapping: Mapping, places: readonly Place[], last: readonly string[]) => string;

export const inBlock: Layout = ({ text: source, lineEnd }, { start, indent }, places, last) => {
  let copied = start;
  let isAfterBlockText = false;
  const parts = places.map(({ entry, added, text, comments }, at) => {
    const gap = source.slice(copied, entry.start);
    copied = entry.end;
    // Block text would take in the blank lines and comments that now follow it, or lose its line end to the server's trim.
    const isFollowed = at + 1 < places.length ? places[at + 1]?.entry.start === entry.end : last.length > 0;
    const stop = isAfterBlockText && !isFollowed && !gap.includes("#") ? `${indent}#${lineEnd}` : "";
    const kept = text ?? (comments || stop);
    if (kept || gap.includes("#")) isAfterBlockText = text !== undefined && entry.blockText !== undefined;
    return added.join("") + gap + kept;
  });
  return parts.join("") + last.join("");
};

/** The text before and after the comma in a gap between entries. */
function atComma(gap: string): [string, string] | undefined {
  const comma = gap.replace(/#[^\r\n\u0085\u2028\u2029]*/g, (comment) => " ".repeat(comment.length)).indexOf(",");
  return comma < 0 ? undefined : [gap.slice(0, comma), gap.slice(comma + 1)];
}

export const inBraces: Layout = ({ text: source, syntax }, { start, end, entries }, places, last) => {
  const gaps = [...entries, { start: end }].map((entry, at) =>
    source.slice(entries[at - 1]?.end ?? start, entry.start),
  );
  const halves = gaps.map((gap): [string, string] => atComma(gap) ?? ["", gap]);
  const [opening = "", closing] = [gaps[0], halves.at(-1)?.[1] ?? ""];
  const model = entries.length > 1 ? (halves[1]?.[1] ?? "") : opening;
  const isCompact = syntax === "json" && entries[0]?.afterColon === entries[0]?.value.start;
  const spacing = /(?:\r?\n|\r)[ \t]*$/.exec(model.slice(-1000))?.[0] ?? (isCompact ? "" : " ");

  const parts: string[] = [];
  /** Comments whose entry is gone. */
  let carried = "";
  const put = (lead: string, text: string): void => {
    const usual = parts.length === 0 ? (opening.includes("#") ? spacing : opening) : spacing;
    const isOwn = lead.includes("#") || (parts.length > 0 && /[\r\n]/.test(lead));
    parts.push(carried + (isOwn ? lead : usual) + text);
    carried = "";
  };
  for (const [at, { added, text, comments = "" }] of places.entries()) {
    const [lead, tail] = [halves[at]?.[1] ?? "", halves[at + 1]?.[0] ?? ""];
    for (const entry of added) put("", entry);
    if (text === undefined) carried += [lead, comments, tail].filter((part) => part.includes("#")).join("");
    else if (at > 0 && parts.length > 0 && carried === "") parts.push(lead + text + tail);
    else put(lead, text + tail);
  }
  for (const entry of last) put("", entry);
  const hasFinalComma = parts.length > 0 && atComma(gaps.at(-1) ?? "") !== undefined;
  return parts.join(",") + (hasFinalComma ? "," : "") + carried + closing;
};
