/** Folds only letters that are each other's upper and lower case, so the Kelvin sign is not a `k`. */
export function foldCase(text: string): string {
  return text.replace(/[A-Z]{1,64}|\P{ASCII}/gu, (letters) => {
    const lower = letters === "ς" ? "σ" : letters.toLowerCase();
    // The lower case of `İ` is two characters, and so is the upper case of those.
    return letters === "ς" || letters === "İ" || lower.toUpperCase() === letters ? lower : letters;
  });
}

/** The root keeps its slash, and a doubled one is no mere spelling. */
export function withoutFinalSlash(text: string): string {
  return text.length > 1 && text.endsWith("/") && !text.endsWith("//") ? text.slice(0, -1) : text;
}

/** With LF line ends, and no white space at the end. */
export function withoutFraming(text: string): string {
  return text.replaceAll("\r\n", "\n").trimEnd();
}
