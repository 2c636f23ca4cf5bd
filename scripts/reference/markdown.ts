/** A code span, or one character that Markdown would take for markup. */
const SPAN_OR_MARKUP = /(?<!`)(`+)(?!`).+?(?<!`)\1(?!`)|[\\`*_[\]<>&~#]/g;

const oneLine = (text: string): string => text.replace(/\s+/g, " ").trim();

const longestBackticks = (text: string): number => Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));

/** A declaration's doc, in which only code spans are markup. */
export function prose(text = ""): string {
  return oneLine(text).replace(SPAN_OR_MARKUP, (found, span) => (span ? found : `\\${found}`));
}

export function code(text: string): string {
  const ticks = "`".repeat(longestBackticks(text) + 1);
  const padding = ticks.length > 1 ? " " : "";
  return ticks + padding + oneLine(text) + padding + ticks;
}

export function codeBlock(language: string, text: string): string {
  const fence = "`".repeat(Math.max(3, longestBackticks(text) + 1));
  return `${fence}${language}\n${text.trimEnd()}\n${fence}`;
}

/** A row's cells, which are already Markdown, by the heading of their column. */
export type Row = Readonly<Record<string, string>>;

/** A column that is empty in every row is left out. */
export function table(rows: readonly Row[]): string {
  if (rows.length === 0) return "None.";
  const headings = Object.keys(rows[0] ?? {}).filter((heading) => rows.some((row) => row[heading]));
  const lines = [headings, headings.map(() => "---"), ...rows.map((row) => headings.map((key) => row[key] ?? ""))];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`).join("\n");
}
