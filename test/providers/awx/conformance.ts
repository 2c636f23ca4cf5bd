import assert from "node:assert/strict";
import { stringify } from "yaml";
import { KINDS, REFERENCES } from "../../../simulators/awx/store/kinds";
import { dumpCompact, parseVariables } from "../../../simulators/awx/variables";
import { writes } from "./stack";

const DOCUMENTS = ["variables", "sourceVars", "extraVars"];
/** By argument, the kind of its members. */
const RELATIONS = {
  labels: "label",
  instanceGroups: "instance_group",
  inputInventories: "inventory",
  groups: "group",
  hosts: "host",
  children: "group",
  credentials: "credential",
  galaxyCredentials: "credential",
};

const columnOf = (field) => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
const rowOf = (sim, kind, id) => sim.awx.rows(kind).find((row) => row.id === Number(id));
const idOf = (sim, kind, name) => sim.awx.rows(kind).find((row) => row.name === name).id;

async function call(sim, ...request) {
  const { status, body } = await sim.call(...request);
  assert.ok(status < 300, JSON.stringify(body));
}

/** Hooks that read these arguments from the simulator's store, and change them through its API. */
export function hooksFor(kind, fields) {
  const pathOf = (sim, id) =>
    `${rowOf(sim, kind, id).kind === "constructed" ? "constructed_inventories" : KINDS[kind].path}/${id}/`;

  function storedValue(sim, row, field) {
    const column = columnOf(field);
    if (RELATIONS[field])
      return sim.awx.related(kind, row.id, column).map((id) => rowOf(sim, RELATIONS[field], id).name);
    if (field === "survey") return row.survey_spec;
    // A constructed inventory keeps its settings in a source of its own.
    const value = (column in row ? row : sim.awx.rows("inventory_source").find((one) => one.inventory === row.id))[
      column
    ];
    if (DOCUMENTS.includes(field)) return JSON.parse(dumpCompact(parseVariables(value).value));
    return REFERENCES[column] && value ? rowOf(sim, REFERENCES[column], value).name : value;
  }

  const patch = (sim, id, field, value) => call(sim, "PATCH", pathOf(sim, id), { [columnOf(field)]: value });
  const relate = (sim, id, field, body) => call(sim, "POST", `${KINDS[kind].path}/${id}/${columnOf(field)}/`, body);

  const add = (field) => async (sim, id, more) => {
    const row = rowOf(sim, kind, id);
    if (field === "inputs") return patch(sim, id, field, { ...row.inputs, ...more });
    if (!RELATIONS[field]) return patch(sim, id, field, JSON.stringify({ ...storedValue(sim, row, field), ...more }));
    for (const name of more) {
      const member =
        field === "labels" ? { name, organization: row.organization } : { id: idOf(sim, RELATIONS[field], name) };
      await relate(sim, id, field, member);
    }
  };

  const edit = (field) => async (sim, id, value) => {
    if (DOCUMENTS.includes(field)) return patch(sim, id, field, stringify(value, { version: "1.1" }));
    if (field === "survey") return relate(sim, id, "surveySpec", value);
    const target = REFERENCES[columnOf(field)];
    if (!RELATIONS[field]) return patch(sim, id, field, target ? idOf(sim, target, value) : value);
    for (const member of sim.awx.related(kind, id, columnOf(field)))
      await relate(sim, id, field, { id: member, disassociate: true });
    await add(field)(sim, id, value);
  };

  const each = (hook) => Object.fromEntries(fields.map((field) => [field, hook(field)]));
  return {
    exact: true,
    read(sim, id) {
      const row = rowOf(sim, kind, id);
      return row && !row.pending_deletion ? each((field) => storedValue(sim, row, field)) : undefined;
    },
    edit: each(edit),
    add: each(add),
    async cosmetic(sim, id) {
      for (const field of fields.filter((one) => DOCUMENTS.includes(one))) {
        const value = storedValue(sim, rowOf(sim, kind, id), field);
        await patch(
          sim,
          id,
          field,
          `# saved in the browser\n${stringify(value, { version: "1.1", sortMapEntries: true })}`,
        );
      }
    },
    async delete(sim, id) {
      // A group would take its members with it.
      if (kind === "group") for (const field of ["hosts", "children"]) await edit(field)(sim, id, []);
      sim.settle();
      await call(sim, "DELETE", `${KINDS[kind].path}/${id}/`);
    },
    count: (sim) => sim.awx.rows(kind).length,
    writes: (sim) => writes(sim).length,
  };
}
