import assert from "node:assert/strict";
import { formatPath } from "../../core/values/path";
import { type Resource, UNKNOWN } from "../../policies/index";
import { matchesOf } from "../../policies/match/rows";
import { Stack } from "../../policies/stack";
import type { Condition, Other, Row } from "../../policies/tables/rows";

type Props = Resource["props"];

const make = (type: string, name: string, props: Props, propertyDependencies = {}): Resource => ({
  type,
  name,
  props,
  propertyDependencies,
});

/** The paths at which a row applies to the first resource. */
function paths(row: Partial<Row>, first: Resource, ...rest: Resource[]) {
  const whole: Row = { cause: "double-owner", type: "a", path: "x", source: "", ...row };
  return matchesOf(whole, first, new Stack([first, ...rest])).map(({ spot }) => formatPath(spot.path));
}

const alone = (row: Partial<Row>, props: Props) => paths(row, make("a", "a", props));

describe("the places of a row", () => {
  it("may be at any index, key or depth", () => {
    const props = { x: [{ n: 1 }, { y: { n: 2, "a.b": 3 } }] };
    assert.deepEqual(alone({ path: "x[*].n" }, props), ["x[0].n"]);
    assert.deepEqual(alone({ path: "x[1].y.*" }, props), ["x[1].y.n", 'x[1].y["a.b"]']);
    assert.deepEqual(alone({ path: "x.**.n" }, props), ["x[0].n", "x[1].y.n"]);
  });

  it("are missing only when that is known", () => {
    assert.deepEqual(alone({ path: "x.y", missing: true }, {}), ["x.y"]);
    assert.deepEqual(alone({ path: "x.y", missing: true }, { x: UNKNOWN }), []);
  });

  it("exclude what ignoreChanges covers", () => {
    const ignoring = (entry: string) =>
      paths({ path: "x[*].n" }, { ...make("a", "a", { x: [{ n: 1 }] }), opts: { ignoreChanges: [entry] } });
    for (const entry of ["x", "*", "x[*]", "x[0].n"]) assert.deepEqual(ignoring(entry), []);
    for (const entry of ["x[1]", "y", ""]) assert.deepEqual(ignoring(entry), ["x[0].n"]);
  });
});

describe("the conditions of a row", () => {
  const TESTS: [Condition, unknown[], unknown[]][] = [
    [{ set: true }, [0, "", UNKNOWN], [undefined, null]],
    [{ set: false }, [undefined, null], [false, UNKNOWN]],
    [{ empty: true }, ["", [], {}], [undefined, 0, UNKNOWN]],
    [{ empty: false }, [0, [1]], [undefined, [], UNKNOWN]],
    [{ is: [1] }, [1], ["1", UNKNOWN]],
    [{ isNot: [1] }, [2], [1, undefined, UNKNOWN]],
    [{ matches: /^0/g }, ["0a", 0], ["a", UNKNOWN]],
    [{ matchesNot: /^a/ }, ["b"], ["a", undefined, UNKNOWN]],
    [{ above: 1, below: 3 }, [2, "2", [0, 0]], [1, 3, "ab", undefined, UNKNOWN]],
    [{ differsFrom: "x" }, [2], [1, undefined, UNKNOWN]],
  ];
  for (const [test, passing, failing] of TESTS) {
    it(`test ${Object.entries(test).map((entry) => entry.join(" "))}`, () => {
      const holds = (y: unknown) => alone({ when: [{ ...test, path: "y" }] }, { x: 1, y }).length === 1;
      assert.deepEqual([...passing, ...failing].filter(holds), passing);
    });
  }

  it("may be relative to the place", () => {
    const x = [
      { kind: "A", v: 1 },
      { kind: "B", v: 1 },
    ];
    assert.deepEqual(alone({ path: "x[*].v", when: [{ path: "./kind", is: ["B"] }] }, { x }), ["x[1].v"]);
  });

  it("take a value to come from a resource only when no other value or resource could explain it", () => {
    const from = (x: unknown, ...links: string[]) =>
      paths(
        { path: "x[*].id", when: [{ from: "b*" }] },
        make("a", "a", { x }, { x: links }),
        make("b", "b", {}),
        make("c", "c", {}),
      );
    assert.deepEqual(from([{ id: "1" }, { id: UNKNOWN }], "b"), ["x[1].id"]);
    assert.deepEqual(from([{ id: "1" }], "b"), ["x[0].id"]);
    assert.deepEqual(from([{ id: "1" }, { other: "2" }], "b"), []);
    assert.deepEqual(from([{ id: UNKNOWN }], "b", "c"), []);
    assert.deepEqual(from([{ id: UNKNOWN }], "c"), []);
  });
});

describe("the other resource of a row", () => {
  const keyed = (name: string, k: unknown, ...links: string[]) => make("a", name, { x: 1, k }, { k: links });
  const joins = (other: Partial<Other>, first: Resource, ...rest: Resource[]) =>
    paths({ with: { type: "a", on: [["k", "k"]], ...other } }, first, ...rest).length === 1;

  it("is matched by a known value, under one provider, and is never the resource itself", () => {
    assert.ok(joins({}, keyed("a", "v"), keyed("b", "v")));
    assert.ok(!joins({}, keyed("a", "v")));
    assert.ok(!joins({}, keyed("a", "v", "p"), keyed("b", "w", "p")));
    assert.ok(!joins({}, keyed("a", "v"), { ...keyed("b", "v"), provider: "second" }));
  });

  it("is matched by an unknown only through the same single dependency", () => {
    assert.ok(joins({}, keyed("a", UNKNOWN, "p"), keyed("b", UNKNOWN, "p")));
    assert.ok(joins({}, keyed("a", "v", "p"), keyed("b", UNKNOWN, "p")));
    assert.ok(!joins({}, keyed("a", UNKNOWN), keyed("b", UNKNOWN)));
    assert.ok(!joins({}, keyed("a", UNKNOWN, "p"), keyed("b", UNKNOWN, "q")));
    assert.ok(!joins({}, keyed("a", UNKNOWN, "p", "q"), keyed("b", UNKNOWN, "p", "q")));
  });

  it("refers to a resource when it depends on that one alone", () => {
    const other: Partial<Other> = { on: [[{ self: true }, "k"]] };
    const parent = { ...keyed("a", null), urn: "urn:a" };
    assert.ok(joins(other, parent, keyed("b", "id", "urn:a")));
    assert.ok(!joins(other, parent, keyed("b", "id", "urn:a", "urn:c")));
  });

  it("is matched by a part of a value, in any case, or by a default", () => {
    const key = { path: "k", extract: /\/(\w+)$/, caseless: true, otherwise: "default" };
    assert.ok(joins({ on: [[key, key]] }, keyed("a", "cluster/Default"), keyed("b", undefined)));
    assert.ok(!joins({ on: [[key, key]] }, keyed("a", UNKNOWN), keyed("b", undefined)));
  });

  it("is matched for each member by a relative key", () => {
    const first = make("a", "a", { x: [{ k: "u" }, { k: "v" }] });
    assert.deepEqual(paths({ path: "x[*].k", with: { type: "a", on: [["./k", "k"]] } }, first, keyed("b", "v")), [
      "x[1].k",
    ]);
  });

  it("draws nothing when the two agree, and finds the one of many that does not", () => {
    const holding = (name: string, m: unknown) => make("a", name, { x: 1, k: "v", m });
    assert.ok(!joins({ unlessSame: ["m", "m"] }, holding("a", [1, 2]), holding("b", [2, 1])));
    assert.ok(joins({ unlessSame: ["m", "m"] }, holding("a", [1, 2]), holding("b", [1])));
    const listed = [...Array(50).keys()];
    const members = listed.map((m) => holding(`m${m}`, m));
    assert.ok(!joins({ unlessSame: ["m[*]", "m"] }, holding("a", listed), ...members));
    assert.ok(joins({ unlessSame: ["m[*]", "m"] }, holding("a", listed), ...members, holding("z", 50)));
    assert.ok(!joins({ unlessSame: ["m[*]", "m"] }, holding("a", [UNKNOWN]), ...members));
  });

  it("may need a further resource, which is not the first again", () => {
    const other: Partial<Other> = { type: "link", with: { type: "a", on: [["to", "k"]] } };
    assert.ok(joins(other, keyed("a", "v"), make("link", "l", { k: "v", to: "w" }), keyed("b", "w")));
    assert.ok(!joins(other, keyed("a", "v"), make("link", "l", { k: "v", to: "v" }), keyed("b", "w")));
  });
});
