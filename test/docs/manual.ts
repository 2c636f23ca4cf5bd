import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { marked } from "marked";
import { CHECKOUT } from "../../engine/checkout";

const pagesUnder = (folder) =>
  readdirSync(join(CHECKOUT, folder), { recursive: true, encoding: "utf8" })
    .filter((path) => path.endsWith(".md") && !path.includes("node_modules"))
    .map((path) => join(folder, path));

/** Every page of the manual, by its path in the checkout. */
export const PAGES = ["README.md", "CHANGELOG.md", ...pagesUnder("docs"), ...pagesUnder("examples")];

export const textOf = (page) => readFileSync(join(CHECKOUT, page), "utf8");

/** The tokens of these types, at any depth. */
export function tokensIn(markdown, ...types) {
  const found = [];
  void marked.walkTokens(marked.lexer(markdown), (token) => {
    if (types.includes(token.type)) found.push(token);
  });
  return found;
}
