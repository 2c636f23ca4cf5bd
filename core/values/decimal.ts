/** An unsigned decimal such as `1.5`, `1.` or `.5`. Its length is bounded, since BigInt is slow on long text. */
export const DECIMAL = String.raw`(?:\d{1,40}(?:\.\d{0,40})?|\.\d{1,40})`;

/** A decimal times a whole factor and a power of ten, exactly. What is left below 1 is dropped or rounded up. */
export function scaled(decimal: string, factor: bigint, exponent = 0, round: "down" | "up" = "down"): bigint {
  const [whole = "", fraction = ""] = decimal.split(".");
  const shift = exponent - fraction.length;
  const product = BigInt(whole + fraction) * factor;
  if (shift >= 0) return product * 10n ** BigInt(shift);
  const divisor = 10n ** BigInt(-shift);
  return (round === "up" ? product + divisor - 1n : product) / divisor;
}

/** A count of small units as a decimal of a unit that is `10 ** places` times as large, without final zeros. */
export function withPoint(count: bigint, places: number): string {
  const digits = count.toString().padStart(places + 1, "0");
  const point = digits.length - places;
  const fraction = digits.slice(point).replace(/0+$/, "");
  return digits.slice(0, point) + (fraction && `.${fraction}`);
}
