import assert from "node:assert/strict";
import { InvalidValue } from "../../../core/errors";
import { parseVariableData, parseVariables } from "../../../providers/awx/variables";
import corpus from "../../data/awx/variables.json";

describe("AWX variables", () => {
  for (const { text, accepted, parsed } of corpus) {
    it(`reads ${JSON.stringify(text)} as the real server did`, () => {
      if (!accepted) assert.throws(() => parseVariables(text), InvalidValue);
      else
        assert.deepEqual(parseVariables(text), parsed ? parseVariableData(parsed) : { limit: { $number: "Infinity" } });
    });
  }
});
