import { setImmediate } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { lazy } from "../../../core/lazy";
import type { Deployment } from "./deployment";
import { Monitor } from "./monitor";
import { ORGANIZATION, PROJECT, STACK } from "./resource";

/** All that the SDK knows of one run of a program. */
interface Store {
  readonly settings: { options: object; monitor?: unknown; engine?: unknown; rpcDone: Promise<unknown> };
}

/** The SDK runs the Automation API's inline programs with these, but publishes no types for them. */
const sdk: {
  withLocalStorage<T>(work: () => T): T;
  getLocalStore(): Store | undefined;
  getStore(): Store;
} = require("@pulumi/pulumi/runtime/state");

const crashHandlers = new WeakMap<Store, (error: unknown) => void>();

type Emit = (this: unknown, event: string, ...args: unknown[]) => boolean;

function crashingInstead(emit: Emit): Emit {
  return function (event, ...args) {
    const store = event === "unhandledRejection" && sdk.getLocalStore();
    const crash = store && crashHandlers.get(store);
    if (!crash) return emit.call(this, event, ...args);
    crash(args[0]);
    return true;
  };
}

/**
 * The SDK reports many of a program's errors only as unhandled rejections, which would end the test's process.
 * Packages such as signal-exit put back a `process.emit` that they saved earlier, so whatever is put there is wrapped.
 * Another copy of this package may already do the same, and then gets its turn first.
 */
const catchRejections = lazy((): void => {
  const earlier = Object.getOwnPropertyDescriptor(process, "emit");
  let emit = crashingInstead(process.emit as Emit);
  Object.defineProperty(process, "emit", {
    configurable: true,
    get: () => emit,
    set: (given: Emit) => {
      earlier?.set?.(given);
      emit = crashingInstead(earlier?.get?.() ?? given);
    },
  });
});

/** Runs a program under the real SDK, with a stack resource as its root, until it has nothing more to register. */
export function runProgram(deployment: Deployment, program: () => unknown): Promise<void> {
  const { command } = deployment;
  const monitor = new Monitor(deployment);
  catchRejections();

  return sdk.withLocalStorage(async () => {
    const store = sdk.getStore();
    const { settings } = store;
    // Unlike `setMockOptions`, this leaves alone the SDK's global monitor, which other tests may use.
    Object.assign(settings, { monitor, engine: monitor });
    Object.assign(settings.options, {
      organization: ORGANIZATION,
      project: PROJECT,
      stack: STACK,
      dryRun: command.preview,
    });
    pulumi.runtime.setAllConfig(command.config);

    const runToEnd = async (): Promise<void> => {
      await pulumi.runtime.runInPulumiStack(async () => program());
      for (let awaited: unknown; awaited !== settings.rpcDone; await setImmediate()) {
        awaited = settings.rpcDone;
        await awaited;
      }
      if (!command.isOver()) await new Promise((resolve) => monitor.signalAndWaitForShutdown({}, resolve));
    };
    await new Promise<void>((ended) => {
      const crash = (error: unknown): void => {
        if (!command.isOver()) command.report(error);
        command.cancel();
        ended();
      };
      crashHandlers.set(store, crash);
      runToEnd().then(ended, crash);
    });
    monitor.close();
  });
}
