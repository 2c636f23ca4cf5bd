import type { Table } from "../rows";
import { owners } from "./owners";

export const table: Table = { sdks: ["@pulumi/datadog@5.11.0"], rows: owners };
