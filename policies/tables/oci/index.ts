import type { Table } from "../rows";
import { computeRows } from "./compute";
import { networkRows } from "./networks";
import { outputs } from "./outputs";
import { ownerRows } from "./owners";
import { serviceRows } from "./services";
import { tagRows } from "./tags";

export const table: Table = {
  sdks: ["@pulumi/oci@5.7.0"],
  rows: [...tagRows, ...computeRows, ...networkRows, ...ownerRows, ...serviceRows],
  outputs,
};
