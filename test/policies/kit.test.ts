import assert from "node:assert/strict";
import { evaluate } from "../../policies/index";
import { Queue } from "../engine/fixtures/queue";

const queue = (props, more = {}) => ({
  type: "pulumi-nodejs:dynamic/notes:Queue",
  name: "it",
  props: { name: "jobs", ...props },
  ...more,
});
const found = (resources) =>
  evaluate(resources, { definitions: [Queue] }).map(({ level, rule, path }) => `${level} ${rule} ${path}`);
const ignoring = (path) => queue({}, { opts: { ignoreChanges: [path] } });

describe("evaluate, on resources made with the kit", () => {
  for (const [finding, faulty, sound] of [
    [
      "mandatory ignored-field retryDelay",
      [queue({ retries: false, retryDelay: 5 })],
      [queue({ retries: true, retryDelay: 5 })],
    ],
    ["mandatory controller-owned workers", [queue({ workers: "0" })], [queue({ workers: 1 })]],
    ["advisory controller-owned tags", [queue({ tags: {}, exclusive: ["tags"] })], [queue({ tags: {} })]],
    ["mandatory ineffective-ignore worker", [ignoring("worker")], [ignoring("workers")]],
    [
      "mandatory double-owner name",
      [queue({}), queue({}, { name: "b" })],
      [queue({}), queue({ name: "mail" }, { name: "b" })],
    ],
  ]) {
    it(`finds ${finding}`, () => assert.deepEqual([found(faulty), found(sound)], [[finding], []]));
  }

  it("judges the other arguments beside an invalid one, which the provider refuses", () => {
    assert.deepEqual(found([queue({ retries: "maybe", workers: 0 })]), ["mandatory controller-owned workers"]);
  });

  it("refuses definitions that are not resource classes", () => {
    for (const definitions of [Queue, [null], ["./queue.ts"]]) {
      assert.throws(() => evaluate([], { definitions }), /definitions must be an array of classes from defineResource/);
    }
  });
});
