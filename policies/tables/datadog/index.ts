import type { Table } from "../rows";
import { owners } from "./owners";
import { values } from "./values";

export const table: Table = { sdks: ["@pulumi/datadog@5.11.0"], rows: [...owners, ...values] };
