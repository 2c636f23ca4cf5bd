import assert from "node:assert/strict";
import { type AwxSimulator, startAwx } from "../../../simulators/awx";
import jobsRecording from "../../data/awx/jobs-recording.json";
import recording from "../../data/awx/recording.json";

function fill(value, ids) {
  if (typeof value === "string") {
    const whole = /^\{(\w+)\}$/.exec(value)?.[1];
    return ids.get(whole) ?? value.replace(/\{(\w+)\}/g, (text, name) => ids.get(name) ?? text);
  }
  if (Array.isArray(value)) return value.map((item) => fill(item, ids));
  if (!value || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, fill(item, ids)]));
}

/** `actual` without the keys that the recording leaves out. */
function narrow(actual, recorded) {
  if (!actual || !recorded || typeof actual !== "object" || typeof recorded !== "object") return actual;
  if (Array.isArray(actual)) return actual.map((item, index) => narrow(item, recorded[index]));
  return Object.fromEntries(
    Object.keys(recorded).map((key) => [key, key === "inputs" ? actual[key] : narrow(actual[key], recorded[key])]),
  );
}

describe(`the AWX simulator answers as ${recording.server} did`, () => {
  let sim: AwxSimulator;
  before(async () => {
    sim = await startAwx({ manual: true });
  });
  beforeEach(() => sim.reset());
  after(() => sim.close());

  for (const { name, steps } of [...recording.scenarios, ...jobsRecording.scenarios]) {
    it(name, async () => {
      const ids = new Map();
      for (const step of steps) {
        if (step.settle) {
          sim.settle();
          continue;
        }
        const path = fill(step.path, ids);
        const { status, body } = await sim.call(step.method, path, fill(step.body, ids));
        assert.equal(status, step.status, `${step.method} ${path} gave ${status} ${JSON.stringify(body)}`);
        for (const [id, field] of Object.entries(step.capture ?? {})) ids.set(id, body[field]);

        const recorded = fill(step.response, ids);
        if (recorded === undefined && status >= 400) continue;
        const complete = status >= 400 || /\/(variable_data|survey_spec)\/$/.test(path);
        assert.deepEqual(complete ? body : narrow(body, recorded), recorded);
      }
    });
  }
});
