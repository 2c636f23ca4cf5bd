const WIDTH = 110;

/** A doc as a JSDoc comment, in which nothing ends the comment or starts a tag. */
function comment(doc: string): string {
  const text = doc
    .replace(/\s+/g, " ")
    .trim()
    .replaceAll("*/", "*\\/")
    .replace(/(^| )@/g, "$1\\@");
  if (text.length <= WIDTH) return `/** ${text} */`;
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - 1}}(?= |$)|\\S+`, "g")) ?? [];
  return ["/**", ...lines.map((line) => ` * ${line}`), " */"].join("\n");
}

export const documented = (doc: string | undefined, code: string): string => (doc ? `${comment(doc)}\n${code}` : code);

export const block = (members: readonly string[]): string => `{\n${members.join("\n").replace(/^/gm, "  ")}\n}`;

export const capitalized = (name: string): string => name.charAt(0).toUpperCase() + name.slice(1);

/** The hover text of an argument, under its own name or another. */
export const docUnder = (name: string, ownName: string, doc = ""): string =>
  name === ownName ? doc : `Another name for \`${ownName}\`. ${doc}`;
