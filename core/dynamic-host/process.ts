import type { Config } from "../connection/system";
import { SteadyError } from "../errors";
import { lazy } from "../lazy";
import type { Definition } from "../lifecycle/definition";
import { Session } from "../lifecycle/session";
import { runsFolder } from "./creation-log";
import { engineAddress, logToEngine, readStoredResources } from "./engine";
import { type ResourceProvider, toProvider } from "./provider";
import { SharedRunStore } from "./run-store";
import { exportStackOf, interruptedUpdatesBeside } from "./stack-export";

const NO_TRACE = "(pulumi-steady: the engine shows this error)";

/** The dynamic host prints each error with its stack, and then hands it to the engine, which prints it again. */
const session = lazy((): Session => {
  const print = console.error;
  console.error = (...parts: unknown[]): void => {
    if (!String(parts[0]).endsWith(NO_TRACE)) print(...parts);
  };
  const store = new SharedRunStore(runsFolder(), engineAddress());
  return new Session({
    env: process.env,
    log: logToEngine,
    store,
    readStack: readStoredResources,
    exportStack: exportStackOf,
    interruptedUpdates: interruptedUpdatesBeside,
  });
});

function rethrow(error: unknown): never {
  throw error instanceof SteadyError ? Object.assign(error, { stack: NO_TRACE }) : error;
}

const CALLS = ["check", "diff", "create", "read", "update", "delete"] as const;

/**
 * The provider for the process that the engine started. `load` waits for the stack's config, which a user's module may
 * read as it loads. If it throws, so does each of the engine's calls.
 */
export function hostedProvider(load: (config: Config) => Definition): ResourceProvider {
  const provider = lazy(() => toProvider(session(), load(session().config)));
  const methods = CALLS.map((name) => {
    const call = async (args: unknown[]): Promise<unknown> => Reflect.apply(provider()[name], undefined, args);
    return [name, (...args: unknown[]) => call(args).catch(rethrow)];
  });
  // Other calls can overtake this one, so it must not wait for anything.
  const configure: ResourceProvider["configure"] = async ({ config }) => void Object.assign(session(), { config });
  return { ...Object.fromEntries(methods), configure };
}
