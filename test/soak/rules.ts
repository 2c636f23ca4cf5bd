import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { parse } from "yaml";
import { markOf, SECRET } from "./subjects";

/** Each call gives a whole number below its argument. */
export function diceOf(seed) {
  let draws = 0;
  return (sides) => createHash("sha256").update(`${seed}:${draws++}`).digest().readUInt32BE(0) % sides;
}

/** The resource options that an error tells the user to add, if it does. */
export function adviceIn(text) {
  const options = /resource options? (\{ import: .*? \})/.exec(text)?.[1];
  return options && parse(options);
}

export function assertNoLeak(text, env) {
  const credentials = Object.entries(env).filter(([name]) => /(PASSWORD|TOKEN|SECRET)$/.test(name));
  for (const secret of [SECRET, ...credentials.map(([, value]) => value)]) {
    const line = text.split("\n").find((one) => one.includes(secret));
    assert.equal(line, undefined, `A secret is in clear: ${line}`);
  }
}

/** What holds after every command, however it ended. `before` and `after` are the id that state tracks. */
export function assertNothingLost(objects, before, after) {
  assert.ok(objects.length <= 1, `There is a duplicate: ${JSON.stringify(objects)}`);
  if (objects.some(({ id }) => id === before)) assert.equal(after, before, "A live object was dropped from state.");
}

/** What holds after an `up` that succeeded: no orphan, and the server has this edition. */
export function assertApplied(objects, id, edition) {
  assert.deepEqual(objects, [{ id, mark: markOf(edition) }]);
}
