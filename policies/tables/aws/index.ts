import type { Table } from "../rows";
import { aws, page } from "./build";
import { collections } from "./collections";
import { controllers } from "./controllers";
import { defaults } from "./defaults";
import { outputs } from "./outputs";
import { owners } from "./owners";
import { spelling } from "./spelling";
import { tags } from "./tags";
import { values } from "./values";

const triggers: Readonly<Record<string, string>> = {
  "apigateway/deployment": "triggers.*",
  "apigatewayv2/deployment": "triggers.*",
  "ecs/service": "triggers.*",
  "lambda/invocation": "triggers.*",
};

export const table: Table = {
  sdks: ["@pulumi/aws@7.48.0"],
  rows: [...spelling, ...values, ...defaults, ...collections, ...tags, ...owners, ...controllers],
  outputs,
  triggers: Object.entries(triggers).map(([name, path]) => ({ type: aws(name), path, source: page(name) })),
};
