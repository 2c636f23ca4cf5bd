import assert from "node:assert/strict";
import { SteadyError } from "../../../core/errors";
import { Deadline, poll, pollPauseMs } from "../../../core/http/deadline";
import { TransportError } from "../../../core/http/errors";

describe("Deadline", () => {
  it("describes its allowance", () => {
    const described = [250, 1500, 300_000, 90_000, 5_400_000].map((ms) => new Deadline(ms).describe());
    assert.deepEqual(described, ["250ms", "1.5s", "5m", "1m30s", "1h30m"]);
  });

  it("expires, and never has less than nothing left", () => {
    assert.deepEqual(
      [new Deadline(0).expired, new Deadline(0).remainingMs, new Deadline(1e6).expired],
      [true, 0, false],
    );
  });
});

describe("poll", () => {
  const within = (ms) => ({ deadline: new Deadline(ms), timedOut: () => "still starting" });

  it("returns the first result that is not undefined, even a false one", async () => {
    const results = [undefined, undefined, false, true];
    assert.equal(await poll(async () => results.shift(), within(10_000)), false);
  });

  it("probes a last time at the deadline", async () => {
    const options = within(130);
    assert.equal(await poll(async () => (options.deadline.expired ? "done" : undefined), options), "done");
  });

  it("throws the caller's message when time runs out, also in the middle of a request", async () => {
    const expected = (error) => error instanceof SteadyError && error.message === "still starting";
    await assert.rejects(
      poll(async () => undefined, within(20)),
      expected,
    );
    await assert.rejects(
      poll(() => Promise.reject(new TransportError("cut", "timeout", true)), within(0)),
      expected,
    );
  });

  it("passes on a probe's failure", async () => {
    await assert.rejects(
      poll(() => Promise.reject(new Error("task failed")), within(10_000)),
      /task failed/,
    );
  });

  it("pauses a second at most, or a fifth of the time waited, up to 15 s", () => {
    assert.deepEqual([0, 200, 3000, 20_000, 600_000].map(pollPauseMs), [50, 200, 1000, 4000, 15_000]);
  });
});
