import { hostedProvider } from "./core/dynamic-host/process";
import type { ResourceProvider } from "./core/dynamic-host/provider";
import { own } from "./core/values/value";
import { definitions } from "./providers";

/** What the loader in users' state calls. This module's name and this function's are permanent. */
export function provider(token: string): ResourceProvider {
  const listing = (): typeof import("./kit/listing") => require("./kit/listing");
  return hostedProvider(own(definitions, token) ?? (() => listing().listedDefinition(token, process.cwd())));
}
