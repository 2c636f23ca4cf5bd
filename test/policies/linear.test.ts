import assert from "node:assert/strict";
import { evaluate } from "../../policies/index";

/** Evaluates bindings of one role, and counts how often the rules look at any of them. */
function run(size: number, member: (index: number) => string) {
  let reads = 0;
  const counting: ProxyHandler<object> = {
    get(target, key) {
      reads++;
      return Reflect.get(target, key);
    },
  };
  const resources = Array.from({ length: size }, (_, index) => {
    const props = { project: "shop", role: "roles/viewer", members: [`user:${member(index)}@example.com`] };
    return new Proxy({ type: "gcp:projects/iAMBinding:IAMBinding", name: `b${index}`, props }, counting);
  });
  const findings = evaluate(resources as never);
  return { findings, reads };
}

describe("many resources on one key", () => {
  it("are each reported once, and not pairwise", () => {
    const { findings } = run(1000, String);
    assert.equal(findings.length, 1000);
    assert.equal(new Set(findings.map(({ resource }) => resource)).size, 1000);
  });

  for (const [label, member] of Object.entries({ differ: String, agree: () => "same" })) {
    it(`take work in proportion to their number when they ${label}`, () => {
      assert.ok(run(1000, member).reads <= 11 * run(100, member).reads);
    });
  }
});
