// Which kind two values are of, where no declaration says.
import { canonicalAs, type Kind } from "./catalogue";
import { tidyNumber } from "./scalars";

type Evidence = (values: readonly unknown[]) => boolean;

const eachText =
  (test: (text: string) => boolean): Evidence =>
  (values) =>
    values.every((value) => typeof value !== "string" || test(value));

/** A bare numeral is a duration and a quantity too, but two of them are no more than numbers. */
const hasUnit: Evidence = (values) =>
  values.some((value) => typeof value === "string" && canonicalAs("number", tidyNumber(value)) === undefined);

/** Any text is YAML: a script would be one scalar, with its comments and line breaks dropped. */
const isYamlCollection = (text: string): boolean => /^[[{]/.test(canonicalAs("yaml", text) ?? "");

/**
 * The kinds that values can show by themselves, the most telling first, with what shows a kind that takes nearly any
 * text. `yaml11` and `awxVariables` are left out, as only the server knows whether `no` is a word.
 */
const RECOGNIZED = [
  ["empty", (values) => canonicalAs("empty", values[0]) === ""],
  ["set"],
  ["ip"],
  ["cidr"],
  ["mac", (values) => values.some((value) => /[:.-]/.test(String(value)))],
  ["boolean"],
  ["number"],
  ["timestamp"],
  ["duration", hasUnit],
  ["quantity", hasUnit],
  ["json", eachText((text) => /^\s*[[{]/.test(text))],
  ["iamPolicy", eachText((text) => text.includes('"Statement"'))],
  ["pem"],
  ["sshKey"],
  ["text"],
  ["yaml", eachText(isYamlCollection)],
  ["url", eachText((text) => text.includes("://"))],
  ["finalSlash", eachText((text) => !text.includes("\n"))],
  ["caseInsensitive", eachText((text) => !/^\/|:\/\/|\n/.test(text))],
  ["dnsName", eachText((text) => /^[\w*-]+\.[\w.-]+$/.test(text))],
  ["base64", eachText((text) => text.length >= 16 && /[=\n]|^\S*$/.test(text))],
] as const satisfies readonly (readonly [Kind, Evidence?])[];

export type RecognizedKind = (typeof RECOGNIZED)[number][0];

/** The kinds under which `a` and `b` are one value, the most telling first. Both must look like values of the kind. */
export function kindsEquating(a: unknown, b: unknown): RecognizedKind[] {
  return RECOGNIZED.flatMap(([kind, isEvident]) => {
    const canonical = canonicalAs(kind, a);
    return canonical !== undefined && canonical === canonicalAs(kind, b) && (isEvident?.([a, b]) ?? true) ? kind : [];
  });
}
