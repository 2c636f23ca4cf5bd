import assert from "node:assert/strict";
import { now } from "../../../core/http/clock";
import { fromBlueprint, scenario, writes } from "./stack";

const OUTAGE_MS = 120_000;
const twoTier = (blueprintVersion) => ({ ...fromBlueprint("two-tier"), blueprintVersion });

/** From the first request that `starts`, those that it `hits` get this status for two minutes of the run's own time. */
function outage({ sim, stack }, status, starts, hits) {
  let [time, start] = [undefined, undefined];
  stack.settle = () => {
    time = now();
    if (start === null) start = time;
    sim.settle();
  };
  sim.intercept(({ method, path }) => {
    const request = `${method} ${path}`;
    if (start === undefined && starts.test(request)) start = null;
    const lasts = start === null || time - start < OUTAGE_MS;
    return lasts && hits.test(request) ? { status } : undefined;
  });
  return () => time - start >= OUTAGE_MS;
}

/** What was applied before, the step, its request, and the history that the server must have afterwards. */
const STEPS = {
  "a refresh": [{}, (t) => t.stack.refresh(), /GET \/deployment/, ["Create"]],
  "a login": [{}, (t) => t.stack.refresh(), /POST \/iaas/, ["Create"]],
  "a creation": [undefined, (t) => t.declare().up(), /POST \/catalog/, ["Create"]],
  "a blueprint's creation": [undefined, (t) => t.declare(twoTier("1")).up(), /POST \/blueprint/, ["Create"]],
  "a wait": [{}, (t) => t.declare({ inputs: { cores: 4 } }).up(), /GET .*api\/requests\//, ["Create", "Update"]],
  "an edit": [{}, (t) => t.declare({ description: "more" }).up(), /PATCH/, ["Create"]],
  "an Update": [{}, (t) => t.declare({ inputs: { cores: 4 } }).up(), /POST \/deployment/, ["Create", "Update"]],
  "a new owner": [{}, (t) => t.declare({ owner: "gardener" }).up(), /POST \/deployment/, ["Create", "Change Owner"]],
  "a new version": [twoTier("1"), (t) => t.declare(twoTier("2")).up(), /POST \/blueprint/, ["Create", "Update"]],
  "a deletion": [{}, (t) => t.stack.destroy(), /DELETE/, ["Create", "Delete"]],
};

describe("vra.Deployment through two minutes of refusals", () => {
  for (const [what, [before, step, request, history]] of Object.entries(STEPS)) {
    for (const [status, reach, hits] of [
      [429, "on it", request],
      [409, "on it", request],
      [503, "on it", request],
      [503, "on everything", /./],
    ]) {
      scenario(`finishes ${what} once, in few requests, with ${status} ${reach}`, async (t) => {
        if (before) await t.apply(before);
        const sent = t.sim.requests().length;
        const hasEnded = outage(t, status, request, hits);
        await step(t);
        assert.ok(hasEnded());
        const counts = [t.sim.faultsMet().length, t.sim.requests().length - sent];
        assert.ok(counts[0] <= 13 && counts[1] <= 90, `${counts[0]} refusals in ${counts[1]} requests`);
        assert.deepEqual(
          t.vra.requests().map(({ name }) => name),
          history,
        );
        if (t.stack.has("it")) await t.stack.assertSettled();
      });
    }
  }
});

describe("a write to a vra.Deployment that cannot succeed", () => {
  const TAKEN = { status: 409, body: { message: "Deployment name 'fern' already exists" } };
  for (const [what, [before, step, request]] of Object.entries(STEPS)) {
    if (/GET|iaas/.test(request.source)) continue;
    scenario(`is sent once: ${what}`, async (t) => {
      if (before) await t.apply(before);
      for (const fault of [{ status: 400 }, { status: 403 }, TAKEN, ...(what === "an edit" ? [] : [{ status: 500 }])]) {
        t.sim.intercept(({ method, path }) => (request.test(`${method} ${path}`) ? fault : undefined));
        const sent = writes(t.sim).length;
        await assert.rejects(step(t), new RegExp(`HTTP ${fault.status}`));
        assert.equal(writes(t.sim).length - sent, 1, JSON.stringify(fault));
      }
    });
  }
});

describe("a vra.Deployment's new version", () => {
  scenario("is requested once when the reply is lost", async ({ sim, apply, history }) => {
    await apply(twoTier("1"));
    sim.inject({ method: "POST", path: "/blueprint/", fault: "lostReply" });
    await apply(twoTier("2"));
    assert.deepEqual(history(), ["Create", "Update"]);
  });
});
