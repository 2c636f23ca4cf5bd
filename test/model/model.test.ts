import assert from "node:assert/strict";
import { inProcess } from "./drivers";
import { playSeed, report, shrunk } from "./run";
import { Servers } from "./servers";

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);

describe("the model", () => {
  let servers: Servers;
  before(async () => {
    servers = await Servers.start();
  });
  after(() => servers.close());

  for (const seed of SEEDS) {
    it(`destroys, loses and leaks nothing in the story of seed ${seed}`, async () => {
      const ending = await playSeed(servers, inProcess(), seed);
      if (ending.violation) assert.fail(report(await shrunk(servers, inProcess(), ending)));
    }).timeout(180_000);
  }
});
