import type { Table } from "../rows";
import { outputs } from "./outputs";
import { owners } from "./owners";
import { values } from "./values";

export const table: Table = { sdks: ["@pulumi/github@6.15.0"], rows: [...owners, ...values], outputs };
