import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { adviceIn, assertApplied, assertNoLeak, assertNothingLost, diceOf } from "../soak/rules";
import { SECRET, SUBJECTS, SYSTEMS } from "../soak/subjects";
import { rowOf } from "../support/scenario";
import { createStack, ENGINE_TIMEOUT, type Stack } from "../support/stack";

/** A seed here selects the long form, which also kills a refresh and a destroy. */
const LONG_SEED = process.env.PULUMI_STEADY_SOAK_SEED;
/** How long the other servers may be silent, once one has hung, before the kill. */
const QUIET_MS = 700;

describe("the soak under the real CLI", () => {
  const sims = {};
  const roll = diceOf(LONG_SEED ?? 1);
  let stack: Stack;

  before(async () => {
    for (const [system, { start, furnish }] of Object.entries(SYSTEMS)) {
      sims[system] = await start();
      await furnish?.(sims[system]);
    }
    stack = await createStack({ env: Object.assign({}, ...Object.values(sims).map(({ env }) => env)) });
  });

  after(async () => {
    await stack?.dispose();
    for (const sim of Object.values(sims)) await sim.close();
  });

  const idOf = (noun) => stack.state().find(({ name }) => name === noun)?.id;
  const objectsOf = ({ objects, system }) => objects(sims[system]);

  function declare(edition, options = {}) {
    const lines = SUBJECTS.map(({ noun, system, args }) => {
      const given = JSON.stringify(args(edition, "@", sims[system])).replace('"@"', "secret");
      return `new ${noun}("${noun}", ${given}, ${JSON.stringify(options[noun] ?? {})});`;
    });
    return stack.program(`const secret = pulumi.secret("${SECRET}-${edition}");\n${lines.join("\n")}`);
  }

  async function checked(command) {
    const before = SUBJECTS.map(({ noun }) => idOf(noun));
    const result = await command();
    assertNoLeak(`${result.output}\n${stack.stateText()}`, stack.env);
    for (const [n, subject] of SUBJECTS.entries())
      assertNothingLost(await objectsOf(subject), before[n], idOf(subject.noun));
    return result;
  }

  /** Each server carries out one seeded request and never answers it. Then the CLI is killed. */
  async function kill(command) {
    const all = Object.values(sims);
    const total = (list) => all.reduce((sum, sim) => sum + sim[list]().length, 0);
    const met = total("faultsMet");
    for (const sim of all) {
      // Every other kill point is a write, since most requests are reads.
      const path = command === "up" && roll(2) ? /\/action\/|[rR]equests?$|\/instances$|\/$/ : "";
      sim.inject({
        path,
        skip: path ? 0 : roll(command === "up" ? 16 : 4),
        method: path ? "POST" : "",
        fault: "hangAfterWrite",
      });
    }
    const running = stack.start([command]);
    let ended = false;
    void running.result.then(() => {
      ended = true;
    });
    for (let sent = -1; !ended && (total("faultsMet") === met || total("requests") !== sent); await sleep(QUIET_MS))
      sent = total("requests");
    assert.equal((await checked(() => running.kill())).code, null, `${command} ended before the kill`);
    for (const sim of all) sim.clearFaults();
    await stack.cancel();
  }

  async function recover(edition) {
    const result = await checked(() => stack.up("--continue-on-error"));
    if (result.ok) return;
    const advice = Object.fromEntries(SUBJECTS.map(({ noun }) => [noun, adviceIn(rowOf(result, noun))]));
    assert.ok(Object.values(advice).some(Boolean), result.output);
    await declare(edition, advice);
    await checked(() => stack.ok.up());
  }

  it("settles a stack of every resource after kills, with only cancel and the printed imports", async () => {
    const last = LONG_SEED ? 2 : 1;
    for (let edition = 0; edition <= last; edition++) {
      await declare(edition);
      await kill("up");
      await recover(edition);
    }
    if (LONG_SEED) await kill("refresh");
    await checked(() => stack.assertSettled());
    for (const subject of SUBJECTS) assertApplied(await objectsOf(subject), idOf(subject.noun), last);
    if (!LONG_SEED) return;

    await kill("destroy");
    await checked(() => stack.ok.destroy());
    for (const subject of SUBJECTS) assert.deepEqual(await objectsOf(subject), []);
  }).timeout(ENGINE_TIMEOUT);
});
