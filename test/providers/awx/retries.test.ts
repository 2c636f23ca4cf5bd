import assert from "node:assert/strict";
import { now } from "../../../core/http/clock";
import { withContents } from "./contents";
import { withStack, writes } from "./stack";

const TWO_MINUTES = 120_000;
const MOST_ATTEMPTS = 12;

/** Calls `end` once an operation's pauses add up to two minutes. */
function afterTwoMinutes(sim, stack, end) {
  stack.settle = () => {
    if (now() - performance.now() < TWO_MINUTES) return;
    stack.settle = sim.settle;
    end();
    sim.settle();
  };
}

describe("two minutes of refusals by AWX", () => {
  const update = ({ declare }) => declare({ variables: { a: 2 }, labels: ["x"] }).up();
  const STEPS = {
    "a read": [{ method: "GET", path: "inventories/" }, ({ stack }) => stack.refresh(), ["orchard"]],
    "a change": [{ method: "PATCH" }, update, ["orchard"]],
    "an attachment": [{ method: "POST" }, update, ["orchard"]],
    "a creation": [
      { method: "POST" },
      ({ stack, declare }) => stack.forget("it") ?? declare({ name: "new" }).up(),
      ["orchard", "new"],
    ],
    "a deletion": [{ method: "DELETE" }, ({ stack }) => stack.destroy(), []],
    "the wait for a deletion": [
      { method: "GET", path: /inventories\/1\/$/, skip: 1 },
      ({ stack }) => stack.destroy(),
      [],
    ],
  };
  for (const [step, [rule, run, left]] of Object.entries(STEPS)) {
    for (const status of [429, 503]) {
      it(
        `are ridden out: ${status} on ${step}`,
        withStack(async (given) => {
          const { sim, stack, declare } = given;
          await declare({ variables: { a: 1 } }).up();
          sim.inject({ ...rule, times: Infinity, fault: { status } });
          afterTwoMinutes(sim, stack, sim.clearFaults);
          await run(given);
          const { length } = sim.faultsMet();
          assert.ok(length >= 8 && length <= MOST_ATTEMPTS, `${length} attempts`);
          assert.deepEqual(
            sim.awx.rows("inventory").map(({ name }) => name),
            left,
          );
          if (left.length > 0) await stack.assertSettled();
        }),
      );
    }
  }

  for (const kind of ["host", "source"]) {
    it(
      `are ridden out: a job that holds a ${kind}`,
      withContents(async ({ sim, stack, [kind]: declare }) => {
        await declare("one").up();
        const job = sim.awx.startJob(1, kind === "source" ? 1 : undefined);
        afterTwoMinutes(sim, stack, () => sim.awx.finishJob(job));
        await stack.destroy();
        const { length } = writes(sim).filter(({ status }) => status === 409);
        assert.ok(length >= 8 && length <= MOST_ATTEMPTS, `${length} attempts`);
        assert.deepEqual([sim.awx.rows("host"), sim.awx.rows("inventory_source")], [[], []]);
      }),
    );
  }
});

describe("a request to AWX that cannot succeed", () => {
  it(
    "is sent once, and the error has the server's request id",
    withContents(async ({ sim, source }) => {
      await assert.rejects(
        source("one", { source: "nonesuch", sourceProject: null }).up(),
        /not a valid choice.*request id [\da-f]{32}/,
      );
      assert.equal(writes(sim).length, 1);
    }),
  );

  it(
    "is not sent for a filter that names no field of a host",
    withStack(
      async ({ sim, declare }) => {
        const filtered = (hostFilter) => declare({ kind: "smart", hostFilter }).up();
        await assert.rejects(filtered("nmae=web"), /hostFilter: .*Host has no field named 'nmae'/);
        await filtered("name=web");
        await assert.rejects(filtered("name=web or groups__nmae=web"), /hostFilter: .*Group has no field named 'nmae'/);
        assert.equal(writes(sim).length, 1);
      },
      { dialect: "html-errors,least-rights" },
    ),
  );

  for (const kind of ["declare", "host", "group"]) {
    it(
      `is not sent for a variable that is no finite number, on ${kind === "declare" ? "an inventory" : `a ${kind}`}`,
      withContents(async ({ sim, [kind]: declare }) => {
        const holding = (variables) =>
          (kind === "declare" ? declare({ variables }) : declare("one", { variables })).up();
        for (const variables of ["a: {b: [.inf]}", '{"a": {"b": [NaN]}}', '{"a": {"b": [-1e999]}}']) {
          await assert.rejects(holding(variables), /variables\.a\.b\[0\].*infinite or not a number/);
        }
        assert.deepEqual(writes(sim), []);
        await holding('a: ".inf"');
      }),
    );
  }
});
