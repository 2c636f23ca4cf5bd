import type { Table } from "../rows";
import { controllers } from "./controllers";
import { iam } from "./iam";
import { outputs } from "./outputs";
import { ownership } from "./ownership";
import { values } from "./values";

export const table: Table = {
  sdks: ["@pulumi/gcp@10.1.0"],
  rows: [...iam, ...ownership, ...controllers, ...values],
  outputs,
};
