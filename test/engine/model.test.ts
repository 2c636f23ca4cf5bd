import assert from "node:assert/strict";
import { underCli } from "../model/drivers";
import { playSeed, report } from "../model/run";
import { Servers } from "../model/servers";
import { ENGINE_TIMEOUT } from "../support/stack";

const SEEDS = [1, 2, 3];

describe("the model under the real CLI", () => {
  let servers: Servers;
  before(async () => {
    servers = await Servers.start(false);
  });
  after(() => servers.close());

  for (const seed of SEEDS) {
    it(`destroys, loses and leaks nothing in the story of seed ${seed}`, async () => {
      const ending = await playSeed(servers, underCli, seed, { steps: 6, gentle: true });
      if (ending.violation) assert.fail(report(ending));
    }).timeout(2 * ENGINE_TIMEOUT);
  }
});
