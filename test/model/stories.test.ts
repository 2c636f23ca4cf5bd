// Each file in `stories` is the shortest way in which the model once broke a guarantee.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { inProcess } from "./drivers";
import { replay } from "./episode";
import { Servers } from "./servers";

const FOLDER = join(__dirname, "stories");

describe("nothing is destroyed, lost or leaked when", () => {
  let servers: Servers;
  before(async () => {
    servers = await Servers.start();
  });
  after(() => servers.close());

  for (const file of readdirSync(FOLDER)) {
    it(basename(file, ".json").replaceAll("-", " "), async () => {
      const { violation } = await replay(servers, inProcess(), JSON.parse(readFileSync(join(FOLDER, file), "utf8")));
      assert.ifError(violation);
    });
  }
});
