import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { evaluate, type Resource, UNKNOWN } from "../../policies/index";
import { PACKAGES, tableOf } from "../../policies/tables";

const now = new Date("2026-05-14T09:30:12Z");
const earlier = new Date("2026-05-14T09:30:10.417Z");
const thing = (props: Resource["props"], rest: Partial<Resource> = {}): Resource => ({
  type: "any:index:Thing",
  name: "thing",
  props,
  ...rest,
});
const levels = (resource: Resource) => evaluate([resource], { now }).map(({ rule, level }) => `${level} ${rule}`);

describe("clock values", () => {
  const ms = earlier.getTime();
  const clock = [
    earlier.toISOString(),
    earlier.toUTCString(),
    earlier.toString(),
    ms,
    ms / 1000,
    `build-${ms}`,
    `${ms}000000`,
    Math.floor(ms / 1000),
    "2026-05-14T11:30:10+02:00",
    "v20260514093010",
    "20260514T093010Z",
    "2026-05-14 09:30:10",
    "snap-2026-05-14T09-30-10-417Z",
  ];
  for (const value of clock) {
    it(`refuses ${value}`, () =>
      assert.deepEqual(levels(thing({ a: [{ b: value }], c: UNKNOWN })), ["mandatory volatile-input"]));
  }

  it("only advises where the value may be fixed", () => {
    for (const at of ["2026-05-14T09:30:00Z", "2026-05-14", "2027-05-14T09:30:10.417Z", "2026-05-14T10:30:10Z"]) {
      assert.deepEqual(levels(thing({ tags: { at } })), ["advisory volatile-input"], at);
    }
  });

  it("passes fixed times and other numbers", () => {
    for (const at of ["2026-05-13T09:30:10Z", "2027-05-14T09:30:00Z", "2026-05-14", "111122223333", `9${ms}`]) {
      assert.deepEqual(levels(thing({ at })), [], at);
    }
  });

  it("passes triggers, ignored places and another resource's output", () => {
    assert.deepEqual(levels(thing({ triggers: [ms] })), []);
    assert.deepEqual(levels(thing({ tags: { ms } }, { opts: { ignoreChanges: ["tags.ms"] } })), []);
    assert.deepEqual(levels(thing({ ms }, { propertyDependencies: { ms: ["created"] } })), []);
  });
});

describe("ignoreChanges entries", () => {
  const props = {
    desiredCount: 1,
    rootDevice: { volumeSize: 8 },
    ebsDevices: [{ iops: 1 }],
    tags: { costCenter: "a" },
    later: UNKNOWN,
  };
  const found = (entry: string) =>
    evaluate([thing(props, { type: "aws:any/thing:Thing", opts: { ignoreChanges: [entry] } })]);
  const spellings = {
    desired_count: "desiredCount",
    task_definition: "taskDefinition",
    "root_device[0].volume_size": "rootDevice.volumeSize",
    "ebs_device.0.iops": "ebsDevices[0].iops",
    "tags.%": "tags",
    "tags.example.com/team": 'tags["example.com/team"]',
    all: "*",
  };
  for (const [entry, right] of Object.entries(spellings)) {
    it(`refuses ${entry} for ${right}`, () => {
      assert.deepEqual(
        found(entry).map(({ rule, message }) => [rule, message.split("Write it as ")[1]]),
        [["ineffective-ignore", `${right}.`]],
      );
      assert.deepEqual(found(right), []);
    });
  }

  it("passes map keys, inputs that are not set, and what lies in an unknown", () => {
    assert.deepEqual(["tags.cost_center", "userData", "ebsDevices[*].iops", "later.a_b"].flatMap(found), []);
    assert.deepEqual(levels(thing({}, { opts: { ignoreChanges: ["snake_case"] } })), []);
  });
});

describe("evaluate", () => {
  const stamped = thing({ at: `hunter2 ${earlier.toISOString()}` }, { urn: "urn:thing" });

  it("names the resource and the path, and no value", () => {
    const [{ message, ...rest } = assert.fail()] = evaluate([stamped], { now });
    assert.deepEqual(rest, {
      rule: "volatile-input",
      level: "mandatory",
      resource: "thing",
      urn: "urn:thing",
      path: "at",
    });
    assert.match(message, /^at: /);
    assert.doesNotMatch(message, /hunter2|2026/);
  });

  it("waives one rule on one resource, by name or URN", () => {
    const left = (rule: string, resource: string) =>
      evaluate([stamped], { now, waivers: [{ rule, resource, reason: "Meant" }] }).length;
    assert.deepEqual([left("volatile-input", "thing"), left("volatile-input", "urn:thing")], [0, 0]);
    assert.deepEqual([left("volatile-input", "other"), left("letter-case", "thing")], [1, 1]);
  });

  it("names what is wrong with bad input", () => {
    const circular: Resource["props"] = {};
    circular.self = circular;
    const bad: [unknown, unknown, RegExp][] = [
      [{}, {}, /resources must be an array/],
      [[null], {}, /resources\[0\] must be an object/],
      [[{ name: "a", props: {} }], {}, /resources\[0\]\.type/],
      [[{ type: "t", name: "a" }], {}, /resources\[0\]\.props/],
      [[thing(circular)], {}, /not circular/],
      [[{ ...stamped, opts: { ignoreChanges: "a" } }], {}, /ignoreChanges must be an array/],
      [[{ ...stamped, propertyDependencies: { a: "b" } }], {}, /propertyDependencies/],
      [[], { now: "today" }, /now must be a valid Date/],
      [[], { waiver: [] }, /option waiver must be/],
      [
        [],
        { waivers: [{ rule: "case", resource: "a", reason: "b" }] },
        /waivers\[0\]\.rule must be one of letter-case/,
      ],
      [[], { waivers: [{ rule: "letter-case", resource: "a", reason: " " }] }, /waivers\[0\]\.reason/],
    ];
    for (const [resources, options, message] of bad)
      assert.throws(() => evaluate(resources as never, options as never), message);
  });

  it("has a table for each package that it lists", () => {
    for (const name of PACKAGES) assert.ok(Array.isArray(tableOf(name)?.rows), name);
  });

  it("loads neither Pulumi nor the tables of other providers", () => {
    const script = `require("./policies/index").evaluate([{ type: "vault:a:B", name: "b", props: {} }]);
      console.log(Object.keys(require.cache).join("\\n"))`;
    const loaded = execFileSync(process.execPath, ["--require", "tsx/cjs", "--eval", script], { encoding: "utf8" });
    assert.match(loaded, /tables.vault/);
    assert.doesNotMatch(loaded, /@pulumi|tables.aws/);
  });
});
