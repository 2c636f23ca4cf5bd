// A column that holds YAML or JSON text.
import { InvalidValue, parseVariableData, parseVariables } from "../../../kit";
import type { Storage } from "../declarations";

export const document: Storage = {
  async read({ client }, { key, column, owner }, row) {
    try {
      return { value: parseVariables(String(row[column] ?? "")) };
    } catch (error) {
      if (!(error instanceof InvalidValue)) throw error;
    }
    // Text that the server took and we cannot read is put to the server itself, which answers for `variables` only.
    if (column === "variables") {
      return { value: parseVariableData((await client.request("GET", `${owner}/${row.id}/variable_data/`)).text) };
    }
    return {
      refusal: `${key}: the server holds text that cannot be read as YAML or JSON, and writing would erase it. Correct or clear it in AWX.`,
    };
  },
};
