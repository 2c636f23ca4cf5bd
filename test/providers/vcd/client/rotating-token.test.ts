import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { readToken, rotateToken } from "../../../../core/http/rotating-token";

describe("a rotating token's file", () => {
  let directory: string;
  let path: string;
  const file = () => ({ setting: "tokenFile", path });
  const next = async (token) => ({ accessToken: `for ${token}`, refreshToken: String(Number(token) + 1) });
  beforeEach(() => {
    directory = fs.mkdtempSync(join(tmpdir(), "token-"));
    path = join(directory, "token.json");
    fs.writeFileSync(path, '\uFEFF{"token_type":"Service Account",\r\n"refresh_token":"0"}', { mode: 0o640 });
  });
  afterEach(() => fs.rmSync(directory, { recursive: true }));

  it("keeps its other keys, its mode and a link to it", async () => {
    const link = join(directory, "link");
    fs.symlinkSync(path, link);
    const { mode } = fs.statSync(path);
    assert.equal(await rotateToken({ ...file(), path: link }, next), "for 0");
    assert.deepEqual(JSON.parse(fs.readFileSync(path, "utf8")), { token_type: "Service Account", refresh_token: "1" });
    assert.equal(fs.statSync(path).mode, mode);
    assert.deepEqual(fs.readdirSync(directory).sort(), ["link", "token.json"]);
  });

  it("gives each token to one process only", async () => {
    const script = `
      const { rotateToken } = require(${JSON.stringify(require.resolve("../../../../core/http/rotating-token"))});
      const next = (token) => new Promise((done) => setTimeout(done, 40, { accessToken: token, refreshToken: String(+token + 1) }));
      for (let i = 0; i < 4; i++) rotateToken(${JSON.stringify(file())}, next).then(console.log);`;
    const run = () => promisify(execFile)(process.execPath, ["--require", "tsx/cjs", "--eval", script]);
    const outputs = await Promise.all([run(), run(), run()]);
    const used = outputs.flatMap(({ stdout }) => stdout.trim().split("\n").map(Number)).sort((a, b) => a - b);
    assert.deepEqual(used, [...Array(12).keys()]);
    assert.equal(readToken(file()), "12");
  });

  it("keeps the token and frees the lock when the exchange fails", async () => {
    await assert.rejects(
      rotateToken(file(), () => Promise.reject(new Error("refused"))),
      /refused/,
    );
    assert.equal(await rotateToken(file(), next), "for 0");
  });

  it("names the setting when it is missing or holds no token", async () => {
    fs.writeFileSync(path, '{"access_token":"x"}');
    await assert.rejects(rotateToken(file(), next), /tokenFile: .*must hold JSON/);
    fs.rmSync(path);
    await assert.rejects(rotateToken(file(), next), /tokenFile: cannot read .*ENOENT/);
  });
});
