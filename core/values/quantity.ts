import { DECIMAL, scaled } from "./decimal";

/** A Kubernetes quantity. Its canonical spelling stays in the notation that it was given in. */
export interface Quantity {
  /** Billionths, rounded away from zero as Kubernetes does. */
  readonly nanos: bigint;
  readonly notation: "binary" | "decimal" | "exponent";
}

const ONE = 1_000_000_000n;
const BINARY = ["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];
const METRIC = ["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const QUANTITY = new RegExp(`^([-+]?)(${DECIMAL})(?:[eE]([-+]?\\d{1,2})|([KMGTPE]i)|([numkMGTPE]?))$`);

export function parseQuantity(text: string): Quantity | undefined {
  const [, sign, amount, exponent, binary, metric = ""] = QUANTITY.exec(text) ?? [];
  if (amount === undefined) return undefined;
  const factor = 1024n ** BigInt(BINARY.indexOf(binary ?? ""));
  const size = scaled(amount, factor, 3 * METRIC.indexOf(metric) + Number(exponent ?? 0), "up");
  return { nanos: sign === "-" ? -size : size, notation: binary ? "binary" : exponent ? "exponent" : "decimal" };
}

/** Divides by `base` while nothing is lost, at most `limit` times. */
function reduced(amount: bigint, base: bigint, limit: number): [rest: bigint, steps: number] {
  let rest = amount;
  let steps = 0;
  for (; steps < limit && rest % base === 0n; steps++) rest /= base;
  return [rest, steps];
}

/** The spelling that the API server stores: a whole number with the largest suffix that loses nothing. */
export function formatQuantity({ nanos, notation }: Quantity): string {
  if (nanos === 0n) return "0";
  if (nanos < 0n) return `-${formatQuantity({ nanos: -nanos, notation })}`;
  if (notation === "binary" && nanos % (1024n * ONE) === 0n) {
    const [rest, steps] = reduced(nanos / ONE, 1024n, BINARY.length - 1);
    return `${rest}${BINARY[steps]}`;
  }
  const [rest, steps] = reduced(nanos, 1000n, notation === "exponent" ? Infinity : METRIC.length - 1);
  if (notation !== "exponent") return `${rest}${METRIC[steps]}`;
  return steps === 3 ? `${rest}` : `${rest}e${3 * steps - 9}`;
}
