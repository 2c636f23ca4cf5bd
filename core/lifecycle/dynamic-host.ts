import { SteadyError } from "../errors";
import { lazy } from "../lazy";
import type { Definition } from "./definition";
import { logToEngine } from "./engine-log";
import { Host } from "./host";
import { type ResourceProvider, toProvider } from "./provider";

const NO_TRACE = "(pulumi-steady: the engine shows this error)";

/** The dynamic host prints each error with its stack, and then hands it to the engine, which prints it again. */
const processHost = lazy((): Host => {
  const print = console.error;
  console.error = (...parts: unknown[]): void => {
    if (!String(parts[0]).endsWith(NO_TRACE)) print(...parts);
  };
  return new Host(process.env, logToEngine);
});

/** The provider for the process that the engine started. */
export function hostedProvider(definition: Definition): ResourceProvider {
  const methods = Object.entries(toProvider(processHost(), definition)).map(([name, method]) => [
    name,
    (...args: unknown[]) =>
      (method as (...args: unknown[]) => Promise<unknown>)(...args).catch((error: unknown) => {
        throw error instanceof SteadyError ? Object.assign(error, { stack: NO_TRACE }) : error;
      }),
  ]);
  return Object.fromEntries(methods);
}
