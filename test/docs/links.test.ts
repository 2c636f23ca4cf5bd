import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import Slugger from "github-slugger";
import { shippedFiles } from "../support/installed";
import { PAGES, textOf, tokensIn } from "./manual";

const plain = (token) => token.tokens?.map(plain).join("") ?? token.text;

function anchorsIn(markdown) {
  const slugger = new Slugger();
  return tokensIn(markdown, "heading").map((heading) => slugger.slug(plain(heading)));
}

/** The links that lead nowhere in the installed package, whose files are `shipped`. */
function brokenLinks(shipped, page, markdown) {
  const resolves = (href) => {
    const [path, anchor] = href.split("#").map(decodeURIComponent);
    const target = join(dirname(page), path);
    if (path && !shipped.some((file) => file === target || dirname(file) === target)) return false;
    if (!anchor || (path && !path.endsWith(".md"))) return true;
    return anchorsIn(path ? textOf(target) : markdown).includes(anchor);
  };
  return tokensIn(markdown, "link", "image")
    .map(({ href }) => href)
    .filter((href) => !URL.canParse(href) && !resolves(href));
}

describe("the manual's relative links", function () {
  this.timeout(60_000);
  let shipped: string[];
  before(() => {
    shipped = shippedFiles().map((file) => join(file));
  });

  for (const page of PAGES) {
    it(`resolve in the installed ${page}`, () => {
      assert.ok(shipped.includes(page), `${page} is not shipped`);
      assert.deepEqual(brokenLinks(shipped, page, textOf(page)), []);
    });
  }

  it("lead from the README to every page", () => {
    const linked = tokensIn(textOf("README.md"), "link").map(({ href }) => join(href.split("#")[0]));
    assert.deepEqual(
      PAGES.filter((page) => dirname(page) === "docs" && !linked.includes(page)),
      [],
    );
  });

  it("are reported when the file or the heading is missing, or the file is not shipped", () => {
    const markdown =
      "# A `b.c`\n[1](#a-bc) [2](#d) [3](../LICENSE) [4](nowhere.md) [5](../README.md#nowhere) [6](../host.ts)";
    const broken = ["#d", "nowhere.md", "../README.md#nowhere", "../host.ts"];
    assert.deepEqual(brokenLinks(shipped, "docs/page.md", markdown), broken);
  });
});
