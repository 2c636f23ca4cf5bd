import assert from "node:assert/strict";
import { UNKNOWN } from "../../../core/values/unknown";
import { evaluate } from "../../../policies/index";

const ours =
  (kind, name) =>
  (props, more = {}) => ({
    type: `pulumi-nodejs:dynamic/awx:${kind}`,
    name,
    props: { name, inventory: 4, ...props },
    ...more,
  });
const host = ours("Host", "web-1");
const group = ours("Group", "web");
const whole = (props = {}, more = {}) => group({ exclusive: ["hosts"], ...props }, more);
const from = (field, source) => ({ propertyDependencies: { [field]: [source] } });
const found = (...stack) => evaluate(stack).map((f) => `${f.level} ${f.rule} ${f.resource} ${f.path}`);

describe("the finding on a membership that `exclusive` would remove", () => {
  const onGroup = ["mandatory double-owner web hosts"];

  it("is drawn by a host that names the group, by name or by id", () => {
    assert.deepEqual(found(whole(), host({ groups: ["web"] })), onGroup);
    assert.deepEqual(
      found(whole({ hosts: ["other"] }), host({ groupIds: [UNKNOWN] }, from("groupIds", "web"))),
      onGroup,
    );
    assert.deepEqual(found(whole(), host({ groups: ["7", "web"] }, from("groups", "web"))), onGroup);
  });

  it("is drawn the other way round too", () => {
    assert.deepEqual(found(group({ hosts: ["web-1"] }), host({ exclusive: ["groups"] })), [
      "mandatory double-owner web-1 groups",
    ]);
  });

  it("is not drawn by stacks that settle", () => {
    const member = host({ groups: ["web"] });
    assert.deepEqual(found(group({ hosts: ["other"] }), member), []);
    assert.deepEqual(found(whole({ hosts: ["web-1"] }), member), []);
    assert.deepEqual(found(whole({ hosts: [UNKNOWN] }, from("hosts", "web-1")), member), []);
    assert.deepEqual(found(whole({ inventory: 5 }), member), []);
    assert.deepEqual(found(whole({}, { provider: "lab" }), member), []);
    assert.deepEqual(found(whole({}, { opts: { ignoreChanges: ["hosts"] } }), member), []);
    assert.deepEqual(found(whole(), host({ groups: ["db"] })), []);
  });
});
