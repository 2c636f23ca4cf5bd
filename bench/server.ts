import { setTimeout as sleep } from "node:timers/promises";
import { type Simulator, simulators, startSimulator } from "../simulators";
import type { SimulatorDefinition } from "../simulators/harness";

/** A simulator that has latency only while something is timed. */
export interface Server {
  simulator: Simulator;
  time(work: () => Promise<unknown>): Promise<{ seconds: number; requests: number }>;
}

export async function startServer(system: string, latency: number): Promise<Server> {
  const definition = simulators[system] as SimulatorDefinition;
  let delay = 0;
  const simulator = await startSimulator({
    ...definition,
    async create(context) {
      const service = await definition.create(context);
      const fetch: typeof service.fetch = async (...args) => {
        if (delay > 0) await sleep(delay);
        return service.fetch(...args);
      };
      return { ...service, fetch };
    },
  });
  return {
    simulator,
    async time(work) {
      const before = simulator.requests().length;
      delay = latency;
      const start = performance.now();
      await work().finally(() => {
        delay = 0;
      });
      return { seconds: (performance.now() - start) / 1000, requests: simulator.requests().length - before };
    },
  };
}
