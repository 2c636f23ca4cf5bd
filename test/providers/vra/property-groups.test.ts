import assert from "node:assert/strict";
import { scenario } from "./stack";

const SIZING = {
  cpus: { type: "integer", default: 1 },
  mail: { type: "string", default: "ops@example.com" },
  note: { type: "string" },
  pin: { type: "string", encrypted: true },
};
const group = { $ref: "/ref/property-groups/sizing" };
const sized = (sizing, more = {}) => ({ catalogItem: "grouped", inputs: { sizing, ...more } });

function furnish(vra) {
  vra.addPropertyGroup("sizing", SIZING);
  const inputs = { sizing: group, spares: { type: "array", items: group }, host: { type: "string" } };
  vra.addItem({ name: "grouped", inputs });
}

for (const dialect of ["nested-defaults", "nested-defaults,groups-expanded,update-replaces", "text-kept"]) {
  describe(`a vra.Deployment's property group under ${dialect}`, () => {
    const test = (title, body) =>
      scenario(
        title,
        (t) => {
          furnish(t.vra);
          return body(t);
        },
        dialect,
      );

    test("settles in one request, however it is spelled, and shows drift", async (t) => {
      const spares = [{ cpus: 3 }];
      await t.apply(sized({ cpus: "2" }, { spares }));
      await t.quiet(sized('{ "cpus": 2 }', { spares }));
      assert.deepEqual(t.history(), ["Create"]);
      t.vra.editDeployment("fern", { inputs: { sizing: { cpus: 6 } } });
      assert.deepEqual((await t.apply(sized({ cpus: 2 }, { spares }), { refresh: true })).changes, { it: "update" });
      assert.equal(Number(t.live().appliedInputs.sizing.cpus), 2);
    });

    test("keeps others' members through every write, and out of state", async ({ vra, apply, quiet, stack, live }) => {
      await apply(sized({ cpus: 2 }));
      vra.editDeployment("fern", { inputs: { sizing: { cpus: 2, note: "their-note", pin: "their-pin" } } });
      await quiet(sized({ cpus: 2 }));
      await apply(sized({ cpus: 2 }, { host: "web" }));
      await apply(sized({ cpus: 4 }, { host: "web" }));
      const { cpus, note, pin } = live().appliedInputs.sizing;
      assert.deepEqual({ cpus, note, pin }, { cpus: 4, note: "their-note", pin: "their-pin" });
      assert.doesNotMatch(JSON.stringify(stack.outputs("it")), /their-/);
    });

    test("gives up a member that the program drops", async ({ vra, apply, quiet, live, history }) => {
      await apply(sized({ cpus: 2, mail: "ann@example.com", note: "ours" }));
      await apply(sized({ cpus: 2 }));
      const mail = dialect.includes("nested-defaults") ? { mail: SIZING.mail.default } : {};
      assert.deepEqual([live().appliedInputs.sizing, history()], [{ cpus: 2, ...mail }, ["Create", "Update"]]);
      vra.editDeployment("fern", { inputs: { sizing: { cpus: 2, mail: "bob@example.com" } } });
      await quiet(sized({ cpus: 2 }));
    });

    test("hides a member that may be encrypted", async ({ apply, declare, stack, live }) => {
      const preview = await declare(sized({ pin: "first-Pa55" })).preview();
      await apply(sized({ pin: "first-Pa55" }));
      await apply(sized({ pin: "second-Pa55" }));
      assert.equal(live().appliedInputs.sizing.pin, "second-Pa55");
      assert.doesNotMatch(preview.inputsText() + stack.stateText(), /Pa55/);
    });

    test("is no extra entry when the server fills it in whole", async ({ apply, history }) => {
      await apply({ catalogItem: "grouped", exclusive: ["inputs"] });
      assert.deepEqual(history(), ["Create"]);
    });
  });
}
