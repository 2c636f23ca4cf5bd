import type { Config } from "./core/connection/system";
import { hostedProvider } from "./core/dynamic-host/process";
import { shareProjectFolder } from "./core/dynamic-host/project-folder";
import type { ResourceProvider } from "./core/dynamic-host/provider";
import type { Definition } from "./core/lifecycle/definition";
import { own } from "./core/values/value";
import { definitions } from "./providers";

function usersDefinition(token: string, config: Config): Definition {
  const { listedDefinition } = require("./kit/listing") as typeof import("./kit/listing");
  const { asInProgram } = require("./kit/program-settings") as typeof import("./kit/program-settings");
  const definition = asInProgram(config, () => listedDefinition(token, process.cwd()));
  shareProjectFolder(token, process.cwd());
  return definition;
}

/** What the loader in users' state calls. This module's name and this function's are permanent. */
export function provider(token: string): ResourceProvider {
  return hostedProvider(own(definitions, token) ?? ((config) => usersDefinition(token, config)));
}
