import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { CHECKOUT } from "../../engine/checkout";
import { PAGES, textOf, tokensIn } from "./manual";

const plain = (token) => token.tokens?.map(plain).join("") ?? token.text;

function anchorsIn(markdown) {
  const slugger = new Slugger();
  return tokensIn(markdown, "heading").map((heading) => slugger.slug(plain(heading)));
}

function brokenLinks(page, markdown) {
  const resolves = (href) => {
    const [path, anchor] = href.split("#").map(decodeURIComponent);
    const target = join(dirname(page), path);
    if (!existsSync(join(CHECKOUT, target))) return false;
    if (!anchor || (path && !path.endsWith(".md"))) return true;
    return anchorsIn(path ? textOf(target) : markdown).includes(anchor);
  };
  return tokensIn(markdown, "link", "image")
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href) && !resolves(href));
}

describe("the manual's relative links", () => {
  for (const page of PAGES) it(`resolve in ${page}`, () => assert.deepEqual(brokenLinks(page, textOf(page)), []));

  it("are reported when the file or the heading is missing", () => {
    const markdown = "# A `b.c`\n[1](#a-bc) [2](#d) [3](../LICENSE) [4](nowhere.md) [5](../README.md#nowhere)";
    assert.deepEqual(brokenLinks("docs/page.md", markdown), ["#d", "nowhere.md", "../README.md#nowhere"]);
  });
});
