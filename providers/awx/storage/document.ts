// A column that holds YAML or JSON text.
import { InvalidValue, parseVariableData, parseVariables } from "../../../kit";
import type { Storage } from "../declarations";

export const document: Storage = {
  async read({ client, model, field: { key, column }, scratch }, row) {
    const text = String(row[column] ?? "");
    try {
      if (scratch.parsed?.text !== text) scratch.parsed = { text, value: parseVariables(text) };
      return { value: scratch.parsed.value };
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
    }
    // Text that the server took and we cannot read is put to the server itself, which answers for `variables` only.
    if (column === "variables") {
      const reply = await client.request("GET", `${model.collection}/${row.id}/variable_data/`);
      return { value: parseVariableData(reply.text) };
    }
    return {
      refusal: `${key}: the server holds text that cannot be read as YAML or JSON, and writing would erase it. Correct or clear it in AWX.`,
    };
  },
};
