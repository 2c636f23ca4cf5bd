import type { Table } from "../rows";
import { outputs } from "./outputs";
import { owners } from "./owners";
import { values } from "./values";

export const table: Table = { sdks: ["@pulumi/cloudflare@6.22.1"], rows: [...owners, ...values], outputs };
