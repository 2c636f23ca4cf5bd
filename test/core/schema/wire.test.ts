import assert from "node:assert/strict";
import { boolean, fromWire, integer, list, map, object, snakeCase, text, toWire, UNREPORTED } from "../../../kit";

const fields = {
  displayName: text(),
  size: integer({ wire: "sizeInGBs" }),
  tags: map(text(), { wire: { read: (sent) => JSON.parse(sent ?? "{}"), write: JSON.stringify } }),
  disks: list(object({ busType: text() })),
  owner: text({ wire: false }),
  force: boolean({ role: "local" }),
};
const values = { displayName: "a", size: 0, tags: { myKey: "v" }, disks: [{ busType: "sata" }] };
const sent = { display_name: "a", sizeInGBs: 0, tags: '{"myKey":"v"}', disks: [{ bus_type: "sata" }] };

describe("names on the wire", () => {
  it("sends each field under the server's name, and leaves out those that do not travel", () => {
    assert.deepEqual(toWire(fields, { ...values, owner: "x", force: true }, { name: snakeCase }), sent);
  });

  it("reads them back, and nothing else", () => {
    assert.deepEqual(fromWire(fields, { ...sent, owner: "x", extra: 1 }, { name: snakeCase }), values);
  });

  it("takes null as absent, or as unreported if told so", () => {
    assert.deepEqual(fromWire(fields, { displayName: null }), { tags: {} });
    assert.equal(fromWire(fields, { displayName: null }, { missing: UNREPORTED }).displayName, UNREPORTED);
  });
});
