import assert from "node:assert/strict";
import { PACKAGES, tableOf } from "../../../policies/tables";
import type { Row } from "../../../policies/tables/rows";

for (const name of PACKAGES) {
  describe(`the evidence in the table of ${name}`, () => {
    const assertNone = (isWrong: (row: Row) => unknown) =>
      assert.deepEqual(
        tableOf(name)
          .rows.filter(isWrong)
          .map(({ type, path }) => `${type} ${path}`),
        [],
      );

    it("has no row about values that is certain and not verified", () => {
      assertNone((row) => row.certain && !row.with && !row.verified);
    });

    it("names a whole version wherever it names one, and a source file at that version", () => {
      const versionsOf = ({ pulumi, terraform }: Row["since"]) => [pulumi, terraform].filter(Boolean);
      const isWhole = (versions: string[]) => versions.length > 0 && versions.every((v) => /^\d+\.\d+\.\d+$/.test(v));
      assertNone(({ verified, since, curedIn }) =>
        [verified, since, curedIn].some((v) => v && !isWhole(versionsOf(v))),
      );
      assertNone(({ verified: v }) => v && v.by !== "run" && !versionsOf(v).some((version) => v.by.includes(version)));
    });
  });
}
