import type { Table } from "../rows";
import { controllers } from "./controllers";
import { values } from "./values";

export const table: Table = { sdks: ["@pulumi/kubernetes@4.34.2"], rows: [...controllers, ...values] };
