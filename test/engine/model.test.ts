import assert from "node:assert/strict";
import { underCli } from "../model/drivers";
import { playSeed, report } from "../model/run";
import { Servers } from "../model/servers";
import { ENGINE_TIMEOUT } from "../support/stack";

/** Each of these stories kills the CLI. */
const SEEDS = [11, 25, 36];

describe("the model under the real CLI", () => {
  let servers: Servers;
  before(async () => {
    servers = await Servers.start(false);
  });
  after(() => servers.close());

  for (const seed of SEEDS) {
    it(`destroys, loses and leaks nothing in the story of seed ${seed}`, async () => {
      const ending = await playSeed(servers, underCli, seed, { steps: 8, gentle: true });
      if (ending.violation) assert.fail(report(ending));
      assert.ok(ending.world.counts.killed > 0, "The story of this seed no longer has a kill: choose another.");
    }).timeout(2 * ENGINE_TIMEOUT);
  }
});
