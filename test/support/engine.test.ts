import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";
import { publish } from "../../engine/cache";
import { CHECKOUT } from "../../engine/checkout";
import { goEntry } from "../../engine/go-build";
import { CLIS } from "../../engine/source";

describe("getting the engine", () => {
  let folder: string;

  beforeEach(() => {
    folder = mkdtempSync(join(tmpdir(), "pulumi-steady-engine-"));
  });
  afterEach(() => rmSync(folder, { recursive: true }));

  describe("the cache", () => {
    it("keeps one whole entry when two fill it at once", async () => {
      const entry = join(folder, "engine");
      const fill = (name: string) => publish(entry, async (staging) => writeFileSync(join(staging, name), ""));
      await Promise.all([fill("first"), fill("second")]);
      assert.equal(readdirSync(entry).length, 1);
      assert.deepEqual(readdirSync(folder), ["engine"]);
    });

    it("keeps nothing of a fill that failed", async () => {
      const failing = publish(join(folder, "engine"), async (staging) => {
        writeFileSync(join(staging, "half"), "");
        throw new Error("disk full");
      });
      await assert.rejects(failing, /disk full/);
      assert.deepEqual(readdirSync(folder), []);
    });
  });

  describe("the choice", () => {
    /** Runs the choice with a stand-in `pulumi` on PATH, and with builds in the cache so that nothing is downloaded. */
    function choose(onPath: string, env: Record<string, string>) {
      for (const cli of Object.values(CLIS)) {
        const build = join(folder, "pulumi-steady", basename(goEntry(cli)));
        mkdirSync(build, { recursive: true });
        writeFileSync(join(build, cli.name), "");
      }
      writeFileSync(join(folder, "pulumi"), `#!/bin/sh\necho ${onPath}\n`, { mode: 0o755 });
      return promisify(execFile)(process.execPath, ["-r", "tsx/cjs", "scripts/engine.ts"], {
        cwd: CHECKOUT,
        env: { PATH: folder, XDG_CACHE_HOME: folder, ...env },
      });
    }

    const cases: [string, string, Record<string, string>, RegExp][] = [
      ["takes a new enough CLI from PATH", "v3.230.1", {}, /Using Pulumi 3.230.1 from PATH/],
      ["passes over an old one, and says so", "v3.99.0", {}, /PATH is 3.99.0.*\nUsing Pulumi 3.219.0 from .*source/],
      ["asks more of PATH for the latest CLI", "v3.230.1", { PULUMI_STEADY_CLI: "latest" }, /Using Pulumi 3.277.0/],
      ["goes straight to the build", "v3.230.1", { PULUMI_STEADY_ENGINE: "source" }, /^Using Pulumi 3.219.0/],
    ];
    for (const [title, onPath, env, expected] of cases) {
      it(title, async () => assert.match((await choose(onPath, env)).stderr, expected));
    }

    it("refuses a misspelt setting", async () => {
      await assert.rejects(choose("v3.230.1", { PULUMI_STEADY_ENGINE: "src" }), /must be "source" or unset/);
    });
  });
});
