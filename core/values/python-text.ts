// biome-ignore lint/suspicious/noControlCharactersInRegex: Python counts these separators as white space
const PYTHON_SPACE = /[^\S\ufeff]|[\u001c-\u001f\u0085]/;

/** Trims text as AWX trims every string that it stores: by Python's idea of white space, which spares a BOM. */
export function pythonStrip(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && PYTHON_SPACE.test(text.charAt(start))) start++;
  while (end > start && PYTHON_SPACE.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
