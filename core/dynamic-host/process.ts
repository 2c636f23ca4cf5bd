import { SteadyError } from "../errors";
import { lazy } from "../lazy";
import type { Definition } from "../lifecycle/definition";
import { Session } from "../lifecycle/session";
import { engineAddress, logToEngine, readStoredResources } from "./engine";
import { type ResourceProvider, toProvider } from "./provider";
import { runsFolder, SharedRunStore } from "./run-store";

const NO_TRACE = "(pulumi-steady: the engine shows this error)";

/** The dynamic host prints each error with its stack, and then hands it to the engine, which prints it again. */
const session = lazy((): Session => {
  const print = console.error;
  console.error = (...parts: unknown[]): void => {
    if (!String(parts[0]).endsWith(NO_TRACE)) print(...parts);
  };
  const store = new SharedRunStore(runsFolder(), engineAddress());
  return new Session({ env: process.env, log: logToEngine, store, readStack: readStoredResources });
});

function rethrow(error: unknown): never {
  throw error instanceof SteadyError ? Object.assign(error, { stack: NO_TRACE }) : error;
}

/** The provider for the process that the engine started. If `load` throws, so does the engine's call. */
export function hostedProvider(load: () => Definition): ResourceProvider {
  try {
    const methods = Object.entries(toProvider(session(), load())).map(([name, method]) => [
      name,
      (...args: unknown[]) => (method as (...args: unknown[]) => Promise<unknown>)(...args).catch(rethrow),
    ]);
    return Object.fromEntries(methods);
  } catch (error) {
    return rethrow(error);
  }
}
