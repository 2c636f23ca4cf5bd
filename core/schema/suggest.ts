import { lazy } from "../lazy";

const levenshtein = lazy(() => require("fastest-levenshtein") as typeof import("fastest-levenshtein"));

/** The end of a message that offers the known name nearest to a mistyped one. */
export function nearest(given: string, known: readonly string[]): string {
  const plain = (name: string): string => name.slice(0, 100).toLowerCase().replace(/[_-]/g, "");
  const [best] = known
    .map((name) => ({ name, distance: levenshtein().distance(plain(given), plain(name)) }))
    .sort((a, b) => a.distance - b.distance);
  return best?.name ? `; the nearest is "${best.name}"` : "";
}
