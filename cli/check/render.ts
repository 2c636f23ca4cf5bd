import type { Value } from "../../core/values/value";
import type { Change, PathChange, Verdict } from "./changes";
import type { Message, Report } from "./report";

const VALUE_CHARACTERS = 160;
const LINE_CHARACTERS = 1000;
const ENTRY_LINES = 40;
/** In text, for one resource. */
const CHANGE_LINES = 100;
/** For each of four sections. GitHub takes a comment of 65,536 characters. */
const SECTION_BYTES = 14_000;

const cut = (text: string, limit: number): string => (text.length > limit ? `${text.slice(0, limit)}…` : text);
export const count = (n: number, noun: string): string => `${n} ${noun}${n === 1 ? "" : "s"}`;

/** One line, with nothing in it that a terminal would obey. */
const printable = (line: string): string =>
  cut(line, LINE_CHARACTERS).replace(
    /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );

/** Long values are shown from just before the first place where they differ. */
export function sides(...values: (Value | undefined)[]): string {
  const [a = "", b = ""] = values.map((value) => JSON.stringify(value) ?? "(absent)");
  let shared = 0;
  while (shared < a.length && a[shared] === b[shared]) shared++;
  const start = Math.max(a.length, b.length) > VALUE_CHARACTERS ? Math.max(0, shared - 40) : 0;
  return [a, b]
    .slice(0, values.length)
    .map((text) => (start > 0 ? "…" : "") + cut(text.slice(start), VALUE_CHARACTERS))
    .join(" => ");
}

const VERDICTS: Record<Verdict, string> = { real: "real", respelling: "likely respelling", known: "known" };

function pathLine({ path, verdict, before, after, cause, kind }: PathChange): string {
  return `${path}: ${sides(before, after)} (${VERDICTS[verdict]}${cause ? `: ${cause}` : ""}${kind ? `, as ${kind}` : ""})`;
}

function changeLines({ op, name, type, verdict, paths, unseenSecrets }: Change): string[] {
  const isUnexplained = op === "update" && paths.length + unseenSecrets.length === 0;
  return [
    `${op} ${name} (${type}): ${VERDICTS[verdict]}`,
    ...paths.map(pathLine),
    ...unseenSecrets.map((path) => `${path}: [secret], which may have changed`),
    ...(isUnexplained ? ["The provider asks for an update, though no input differs."] : []),
  ];
}

export function messageLines(label: string, { name, message }: Message): string[] {
  return [name === undefined ? label : `${label} on ${name}`, ...message.split(/\r?\n/)];
}

/** The dashes keep users' text off the start of a line, where a CI runner looks for its commands. */
function entry([head = "", ...lines]: string[], limit = Number.POSITIVE_INFINITY): string[] {
  const more = lines.length > limit ? [`and ${count(lines.length - limit, "more line")}`] : [];
  return [head, ...[...lines.slice(0, limit), ...more].map((line) => `  - ${line}`)].map(printable);
}

/** A report as words. Each section has a title and entries, and an entry's first line is its head. */
export interface Document {
  title: string;
  summary: string;
  sections: [string, string[][]][];
}

function documentOf(report: Report): Document {
  const { errors, findings, changes, messages } = report;
  const realFirst = Object.keys(VERDICTS).flatMap((verdict) => changes.filter((each) => each.verdict === verdict));
  const sections: Document["sections"] = [
    ["Errors", errors.map((each) => messageLines("error", each))],
    ["Policy findings", findings.map((each) => messageLines(`${each.level} ${each.policy}`, each))],
    ["Changes", realFirst.map(changeLines)],
    ["Messages", messages.map((each) => messageLines(each.severity, each))],
  ];
  return { title: "pulumi-steady check", summary: summary(report), sections };
}

const filled = ({ sections }: Document): Document["sections"] => sections.filter(([, entries]) => entries.length > 0);

function summary({ result, changes, findings }: Report): string {
  if (result === "error") return "The check failed, so this report may be incomplete.";
  const judged = (verdict: Verdict): number => changes.filter((each) => each.verdict === verdict).length;
  const mandatory = findings.filter(({ level }) => level === "mandatory").length;
  const counts: [number, string][] = [
    [mandatory, "mandatory finding"],
    [judged("real"), "real change"],
    [judged("respelling"), "likely respelling"],
    [judged("known"), "known diff"],
    [findings.length - mandatory, "advisory finding"],
  ];
  const listed = counts.flatMap(([n, noun]) => (n > 0 ? count(n, noun) : [])).join(", ");
  return [result === "clean" && "Nothing to do.", listed && `${listed}.`].filter(Boolean).join(" ");
}

export function textOf(document: Document): string {
  const blocks = filled(document).map(([title, entries]) =>
    [
      `${title}:`,
      ...entries
        .flatMap((lines) => entry(lines, title === "Changes" ? CHANGE_LINES : undefined))
        .map((line) => `  ${line}`),
    ].join("\n"),
  );
  return `${[...blocks, document.summary].join("\n\n")}\n`;
}

/** Every line begins with a word of ours or a dash, so none can close the fence and become Markdown. */
function fenced(entries: string[][]): string {
  const lines = entries.flatMap((each) => entry(each, ENTRY_LINES));
  let bytes = 0;
  const shown = lines.filter((line) => {
    bytes += Buffer.byteLength(line) + 1;
    return bytes <= SECTION_BYTES;
  });
  const left = lines.length - shown.length;
  const footer = left > 0 ? ["", `Left out: ${count(left, "more line")}. \`--json\` has the whole report.`] : [];
  return ["```text", ...shown, "```", ...footer].join("\n");
}

export function markdownOf(document: Document): string {
  const blocks = filled(document).map(([title, entries]) => `### ${title}\n\n${fenced(entries)}`);
  return `${[`## ${document.title}`, `**${document.summary}**`, ...blocks].join("\n\n")}\n`;
}

export const asText = (report: Report): string => textOf(documentOf(report));
export const asMarkdown = (report: Report): string => markdownOf(documentOf(report));
