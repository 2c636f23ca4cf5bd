import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

describe("starting a program or a provider", () => {
  it("loads no package besides the SDK, since a plain preview needs none", () => {
    const script = `require("@pulumi/pulumi");
      const before = new Set(Object.keys(require.cache));
      for (const entry of ["./dist", "./dist/kit", "./dist/host"]) require(entry);
      for (const load of Object.values(require("./dist/providers").definitions)) load();
      console.log(Object.keys(require.cache).filter((file) => !before.has(file) && file.includes("node_modules")))`;
    const loaded = execFileSync(process.execPath, ["-e", script], { cwd: join(__dirname, "../..") });
    assert.equal(String(loaded).trim(), "[]");
  });
});
