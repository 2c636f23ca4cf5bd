import type { Table } from "../rows";
import { owners } from "./owners";
import { values } from "./values";

export const table: Table = { sdks: ["@pulumi/vault@7.8.0"], rows: [...owners, ...values] };
