// A column that holds YAML or JSON text.
import { InvalidValue, parseVariableData, parseVariables } from "../../../kit";
import type { Storage } from "../declarations";

export const document: Storage = {
  async read({ client, model, field: { key, column } }, row) {
    try {
      return { value: parseVariables(String(row[column] ?? "")) };
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
    }
    // Text that the server took and we cannot read is put to the server itself, which answers for `variables` only.
    if (column === "variables") {
      const { text } = await client.request("GET", `${model.collection}/${row.id}/variable_data/`);
      return { value: parseVariableData(text) };
    }
    return {
      refusal: `${key}: the server holds text that cannot be read as YAML or JSON, and writing would erase it. Correct or clear it in AWX.`,
    };
  },
};
