import assert from "node:assert/strict";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as pulumi from "@pulumi/pulumi";
import { CreationFiles } from "../../core/dynamic-host/creation-log";
import { Inventory } from "../../providers/awx";
import { startAwx, TestStack } from "../../testing";

const named = (name) => ({ name, organization: "Default" });

describe("a creation that was killed", () => {
  let sim: Awaited<ReturnType<typeof startAwx>>;
  beforeEach(async () => {
    sim = await startAwx();
  });
  afterEach(() => sim.close());

  /** Kills the run this many requests after the one that creates the inventory. */
  async function killed(name, later) {
    const stack = new TestStack(sim).declare("web", Inventory, named(name));
    const isKilled = () => {
      const post = sim.requests().findIndex(({ method, path }) => method === "POST" && path.includes("inventories"));
      return post >= 0 && sim.requests().length > post + later;
    };
    await stack.up({ mayFail: true, isKilled });
    assert.equal(stack.has("web"), false);
    return stack.remove("web").declare("other", Inventory, named("other"));
  }

  it("is named by previews and the next up, though its resource has left the program", async () => {
    const stack = await killed("shop", 0);
    const warning = /warning: An interrupted run .*awx\.Inventory .*named "shop" .*"web".*delete it.*`import`/;
    for (const run of ["preview", "preview", "up"]) assert.match((await stack[run]()).text, warning);
    assert.doesNotMatch((await stack.up()).text, /interrupted/);
    assert.equal(stack.unfinished.size, 0);
  });

  it("is named by its id once that was known, and never by a secret", async () => {
    const stack = await killed(pulumi.secret("hidden-name"), 1);
    assert.doesNotMatch([...stack.unfinished].join(), /hidden-name/);
    const { text } = await stack.up();
    const [, id] = text.match(/run made awx\.Inventory (\d+) on /);
    await stack.declare("found", Inventory, named("hidden-name"), { import: id }).up();
  });
});

describe("the records of creations on disk", () => {
  it("last until the program has been given that very id, and belong to one stack", () => {
    const folder = mkdtempSync(join(tmpdir(), "steady-"));
    const log = new CreationFiles(folder);
    const record = { urn: "urn:pulumi:dev::shop::t::web", token: "awx:Inventory", server: "s", id: "7" };
    log.put(record);
    log.handOver(record.urn, folder);
    log.stored(record.urn, "6");
    assert.deepEqual(log.ofStack("urn:pulumi:dev::shop::t::db"), [record]);
    assert.deepEqual(log.ofStack("urn:pulumi:prod::shop::t::web"), []);
    log.stored(record.urn, "7");
    assert.deepEqual(readdirSync(folder), []);
    log.put(record);
    log.handOver(record.urn, join(folder, "another"));
    assert.deepEqual(readdirSync(folder), []);
    rmSync(folder, { recursive: true });
  });
});
