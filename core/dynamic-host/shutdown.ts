// The SDK has no public hook for the end of a program. It tells the engine's resource monitor, from the CLI's runner and
// from an inline program alike, and only if the program has succeeded. So that call is made to wait.
import { setImmediate } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { Result } from "@pulumi/pulumi/proto/resource_pb";
import { getEngine, getMonitor } from "@pulumi/pulumi/runtime/settings";
import { programFailure } from "../lifecycle/identity/claims";
import { runsFolder } from "./creation-log";
import { type EndListener, listenForProvider } from "./program-end";
import type { Peer } from "./request";
import { type RunStore, SharedRunStore } from "./run-store";

type Done<T = never> = (error: unknown, response?: T) => void;

interface Monitor {
  registerResource(
    request: { getName(): string; getCustom(): boolean },
    done: Done<{ getId(): string; getResult(): number }>,
  ): unknown;
  signalAndWaitForShutdown(request: unknown, done: Done): unknown;
  close?(): void;
  /** The test stack's providers share no files. */
  readonly runStore?: RunStore;
}

interface Waiting {
  readonly listener: EndListener;
  resource(): pulumi.Resource;
  peers(): Promise<Peer[]>;
}

function storeOfRun(): RunStore {
  const engine = getEngine() as unknown as { getChannel(): { getTarget(): string } };
  return new SharedRunStore(
    runsFolder(),
    engine
      .getChannel()
      .getTarget()
      .replace(/^dns:\/*/, ""),
  );
}

/** Lets providers finish their work between the program's last resource and the engine's deletions. */
export class Shutdown {
  private readonly monitor = pulumi.runtime.isDryRun() ? undefined : (getMonitor() as Monitor | undefined);
  private readonly waiting: Waiting[] = [];
  private failed: string | undefined;
  private skipped: string | undefined;

  constructor() {
    const { monitor } = this;
    if (!monitor) return;
    const { registerResource, signalAndWaitForShutdown, close } = monitor;
    monitor.registerResource = (request, done) =>
      registerResource.call(monitor, request, (error, response) => {
        if (response?.getResult() !== Result.SUCCESS) this.failed ??= request.getName();
        else if (request.getCustom() && !response.getId()) this.skipped ??= request.getName();
        done(error, response);
      });
    monitor.signalAndWaitForShutdown = async (request, done) => {
      if (this.failed !== undefined) programFailure(monitor.runStore ?? storeOfRun()).set("", this.failed);
      if (await this.tellProviders()) return signalAndWaitForShutdown.call(monitor, request, done);
      await setImmediate();
      return done(undefined);
    };
    monitor.close = () => {
      for (const { listener } of this.waiting) listener.close();
      close?.call(monitor);
    };
  }

  /** The port at which the resource's provider can wait for the end. A preview has none. */
  async portFor(resource: Omit<Waiting, "listener">): Promise<number | undefined> {
    if (!this.monitor) return undefined;
    const listener = await listenForProvider();
    this.waiting.push({ ...resource, listener });
    return listener.port;
  }

  /** Whether all have succeeded. */
  private async tellProviders(): Promise<boolean> {
    const telling = this.waiting.map(async ({ listener, resource, peers }) => {
      const failure = await listener.tell(async () => ({
        peers: await peers(),
        unfinished: this.failed ?? this.skipped,
      }));
      listener.close();
      // By now only an unhandled error fails the program.
      if (failure !== undefined) void Promise.reject(new pulumi.ResourceError(failure, resource(), true));
      return failure === undefined;
    });
    return (await Promise.all(telling)).every(Boolean);
  }
}
