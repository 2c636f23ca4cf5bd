import {
  type Declared,
  type FieldOptions,
  identifier,
  type Path,
  type Problem,
  reference,
  type TextOptions,
  text,
  UUID_PATTERN,
} from "../../../kit";
import { BEYOND_XML } from "../client/xml";

type Text<O> = Declared<string, string, O>;

export const urnPattern = (kind: string): RegExp => new RegExp(`^urn:vcloud:${kind}:${UUID_PATTERN}$`, "i");

export const xmlProblem = (value: string): string | undefined =>
  BEYOND_XML.test(value) ? "holds a control character, which XML cannot carry" : undefined;

const fitForXml = <O extends TextOptions>(options: O): O => ({
  ...options,
  problem: (value: string) => xmlProblem(value) ?? options.problem?.(value),
});

export const xmlText = <const O extends TextOptions>(options: O): Text<O> => text(fitForXml(options));

export const xmlName = <const O extends TextOptions>(options: O): Text<O> => identifier(fitForXml(options));

export const password = <const O extends TextOptions>(options: O): Text<O> =>
  xmlName({ ...options, secret: true, blankIsUnset: true, normalize: (value: string) => value });

/** An object's URN. The bare UUID means the same. */
export function urn<const O extends TextOptions>(kind: string, options: O): Text<O> {
  return identifier({
    ...options,
    blankIsUnset: true,
    normalize: (value: string) => `urn:vcloud:${kind}:${value.trim().toLowerCase().replace(`urn:vcloud:${kind}:`, "")}`,
    problem: (value: string) => (urnPattern(kind).test(value) ? undefined : `must be an id: urn:vcloud:${kind}:<uuid>`),
  });
}

/** A compute policy by name or id, or `""` for none. */
export function policy<const O extends FieldOptions>(options: O): Declared<string | number, string, O> {
  const field = reference({ kind: "policies", id: urnPattern("vdcComputePolicy") }, options);
  const { shape } = field;
  if (shape.kind !== "leaf") return field;
  return { ...field, shape: { ...shape, parse: (input) => (input === "" ? "" : shape.parse(input)) } };
}

/** The settings of a block that have a reason against them. */
export const problemsAt = (path: Path, reasons: Record<string, string | false | undefined>): Problem[] =>
  Object.entries(reasons).flatMap(([field, reason]) => (reason ? [{ path: [...path, field], reason }] : []));
