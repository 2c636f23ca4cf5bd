import assert from "node:assert/strict";
import fc from "fast-check";
import { brokenRules, parseArgs } from "../../../core/schema/parse";
import { formatPath } from "../../../core/values/path";
import { UNKNOWN } from "../../../core/values/unknown";
import { root } from "./sample";

const parse = (input) => parseArgs(root, { name: "a", ...input });
const problems = (input) => parse(input).problems.map(({ path, reason }) => `${formatPath(path)} ${reason}`);

describe("parsing arguments", () => {
  it("turns each accepted spelling into the value to send", () => {
    const given = {
      name: " a ",
      size: " 4",
      on: "TRUE",
      mode: "Fast ",
      teamId: 7,
      labels: ["b", "a", "b"],
      vars: '{"k":null}',
    };
    const args = { name: "a", size: 4, on: true, mode: "fast", team: "7", labels: ["a", "b"], vars: { k: null } };
    assert.deepEqual(parse(given), { args, problems: [] });
  });

  it("reads null and an empty shared collection as not declared, but keeps an empty list", () => {
    assert.deepEqual(parse({ note: null, labels: [], vars: {}, order: [] }).args, { name: "a", order: [] });
  });

  for (const [input, problem] of [
    [{ name: null }, "name is required"],
    [{ name: " " }, "name must not be blank"],
    [{ name: "sixsix" }, "name must have at most 5 characters"],
    [{ lables: [] }, 'lables is not a known argument; the nearest is "labels"'],
    [{ team_id: 1 }, 'team_id is not a known argument; the nearest is "teamId"'],
    [{ team: 1, teamId: 1 }, "team is given twice; keep one of team, teamId"],
    [{ team: 1.5 }, "team must be a name or an id, but is a number"],
    [{ note: 5 }, "note must be text, but is a number"],
    [{ on: "yes" }, "on must be true or false, but is text"],
    [{ size: 2.5 }, "size must be a whole number"],
    [{ size: 0 }, "size must be at least 2"],
    [{ size: 10 }, "size must be at most 8"],
    [{ size: 3 }, "size must be a multiple of 2"],
    [{ mode: "fats" }, 'mode must be one of "", "fast", "slow"; the nearest is "fast"'],
    [{ order: [1, "1"] }, "order names one member twice"],
    [{ order: [1, 2, 3, 4] }, "order must have at most 3 members"],
    [{ order: [1, true] }, "order[1] must be a name or an id, but is a boolean"],
    [{ labels: "a" }, "labels must be a list, but is text"],
    [{ labels: ["a", null] }, "labels[1] is empty; remove it from the list"],
    [{ disks: [{ unit: 1 }, { unit: "1" }] }, "disks[1] has the same unit as an earlier entry"],
    [{ disks: [{ unit: 1, size: [] }] }, "disks[0].size must be a whole number, but is a list"],
    [{ tags: { a: "1", A: "2" } }, "tags.A is the same key as another, to the server"],
    [{ vars: [1] }, "vars must be an object, or YAML or JSON text, but is a list"],
  ]) {
    it(`says: ${problem}`, () => assert.deepEqual(problems(input), [problem]));
  }

  it("counts characters, not UTF-16 units", () => assert.deepEqual(problems({ name: "😀".repeat(5) }), []));

  it("reports every problem at once", () => assert.equal(problems({ on: 1, size: 1, nope: 1 }).length, 3));

  it("lets unknown values through at any depth", () => {
    const args = {
      name: UNKNOWN,
      size: UNKNOWN,
      order: [UNKNOWN, UNKNOWN],
      disks: [{ unit: UNKNOWN }, { unit: UNKNOWN }],
    };
    assert.deepEqual(parse(args), { args, problems: [] });
  });

  it("skips a rule while a value that it reads is unknown", () => {
    const rules = [{ on: ["size", "mode"], problem: () => "is wrong" }];
    assert.deepEqual(brokenRules(rules, { mode: UNKNOWN }), []);
    assert.deepEqual(brokenRules(rules, { mode: "fast" }), [{ path: ["size"], reason: "is wrong" }]);
  });

  it("never throws, and leaves its own result as it is", () => {
    const key = fc.constantFrom(...Object.keys(root.shape.fields).filter((name) => name !== "vars"), "constructor");
    const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.array(fc.string()), fc.nat(9));
    const holds = (name, given) => {
      const { args, problems } = parse({ [name]: given });
      if (problems.length === 0) assert.deepEqual(parse(args), { args, problems });
    };
    fc.assert(fc.property(key, value, holds), { seed: 1, numRuns: 1000 });
  });
});
