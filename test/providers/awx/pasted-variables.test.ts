import assert from "node:assert/strict";
import { parseVariables } from "../../../core/values/ansible-variables";

describe("pasted variables", () => {
  for (const [text, cause] of [
    ["```yaml\n---\na: 1\n```\n", "line 1 has a Markdown fence"],
    ['\n```json\r\n{"a": 1}\r\n```', "line 2 has a Markdown fence"],
    ["a: 1\nb:\u00a02\nc: 3", "line 2 has a no-break space"],
    ["a:\u00a01", "line 1 has a no-break space"],
    ['// settings\n{\n  "a": 1\n}', "line 1 has a // or /* comment"],
  ]) {
    it(`names the cause in ${JSON.stringify(text)}`, () => {
      assert.throws(
        () => parseVariables(text),
        ({ message }) => message.includes(cause),
      );
    });
  }

  it("keeps the same characters where they are text", () => {
    assert.deepEqual(parseVariables("a: |\n  ```\n  // b:\u00a0c\nd: 1"), { a: "```\n// b:\u00a0c\n", d: 1 });
  });
});
