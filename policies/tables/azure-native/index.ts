import type { Table } from "../rows";
import { controllers } from "./controllers";
import { outputs } from "./outputs";
import { ownership } from "./ownership";

export const table: Table = {
  sdks: ["@pulumi/azure-native@3.28.0"],
  rows: [...ownership, ...controllers],
  outputs,
};
