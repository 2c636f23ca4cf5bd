import type { Table } from "../rows";
import { appSettings } from "./app-settings";
import { controllers } from "./controllers";
import { outputs } from "./outputs";
import { ownership } from "./ownership";
import { values } from "./values";

export const table: Table = {
  sdks: ["@pulumi/azure@6.40.0"],
  rows: [...ownership, ...controllers, ...values, ...appSettings],
  outputs,
};
