import assert from "node:assert/strict";
import { underCli } from "../model/drivers";
import { playSeed, report } from "../model/run";
import { Servers } from "../model/servers";
import { ENGINE_TIMEOUT } from "../support/stack";

/** Each story plans to kill the CLI at some write. Whether a run gets that far can depend on the order of parallel steps. */
const SEEDS = [11, 25, 36];

describe("the model under the real CLI", () => {
  let servers: Servers;
  before(async () => {
    servers = await Servers.start(false);
  });
  after(() => servers.close());

  it("destroys, loses and leaks nothing in stories that kill the CLI", async () => {
    let kills = 0;
    for (const seed of SEEDS) {
      const ending = await playSeed(servers, underCli, seed, { steps: 8, gentle: true });
      if (ending.violation) assert.fail(`Seed ${seed}: ${report(ending)}`);
      kills += ending.world.counts.killed;
    }
    assert.ok(kills > 0, "The stories of these seeds no longer have a kill: choose others.");
  }).timeout(2 * SEEDS.length * ENGINE_TIMEOUT);
});
