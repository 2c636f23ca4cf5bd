import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { CHECKOUT } from "../../engine/checkout";
import { combinations } from "../../scripts/install/matrix";
import { FIXTURES } from "../../scripts/record-state/fixture";
import { packInto } from "../support/installed";
import { ENGINE_TIMEOUT } from "../support/stack";

const MACHINE_PATH = /(?<![\w.~/-])\/(home|root|tmp|Users|work)\/|\b[A-Z]:\\\\?Users/;
const REGISTRY = /\bregistry\.[a-z]+\.[a-z]{2,}|https?:\/\/\S+\.tgz|"resolved":/;

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

const leaksIn = (files) =>
  files.filter((file) => {
    const text = readFileSync(file, "utf8");
    return MACHINE_PATH.test(text) || REGISTRY.test(text) || text.includes(join(CHECKOUT, "node_modules"));
  });

describe("the tarball", function () {
  this.timeout(ENGINE_TIMEOUT);
  let folder: string;
  let files: string[];
  const paths = () => files.map((file) => relative(join(folder, "package"), file));

  before(() => {
    folder = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
    execFileSync("tar", ["-xzf", packInto(folder), "-C", folder]);
    files = filesIn(join(folder, "package"));
  });
  after(() => rmSync(folder, { recursive: true }));

  it("holds the build, the pack and the manual with what it links, and no tests", () => {
    const others = paths()
      .filter((path) => !/^(docs|examples|bench\/baselines)\//.test(path))
      .filter((path) => !/^(dist|types)\/.+\.(js|d\.ts)$/.test(path) || /\btest[/.]/.test(path));
    const expected = "CHANGELOG.md LICENSE README.md package.json policies/PulumiPolicy.yaml policies/package.json";
    assert.deepEqual(others.sort(), expected.split(" "));
  });

  it("names no machine path and no registry host, nor do the lock file and the recorded states", () => {
    assert.deepEqual(leaksIn([...files, join(CHECKOUT, "package-lock.json"), ...filesIn(FIXTURES)]), []);
  });

  it("is clean for publint", () => {
    const tarball = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".tgz")),
    );
    const output = execFileSync(join(CHECKOUT, "node_modules/.bin/publint"), [tarball], { encoding: "utf8" });
    assert.match(output, /All good/);
  });
});

describe("the filters of npm run test:install", () => {
  it("narrow each choice that they name", () => {
    assert.equal(new Set(combinations([]).map((each) => JSON.stringify(each))).size, 8);
    assert.deepEqual(combinations(["esm", "pnpm"]), [
      { source: "tarball", manager: "pnpm", language: "esm" },
      { source: "git", manager: "pnpm", language: "esm" },
    ]);
    assert.throws(() => combinations(["yarn"]), /no filter "yarn"\. Choose from tarball, git/);
  });
});
