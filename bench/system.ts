import type { Simulator, SimulatorOptions } from "../simulators/harness/types";

/**
 * Who is measured. `floor` is a constant loader whose methods do nothing: the engine's own cost.
 * `plain` is the dynamic provider that a competent user would write. `steady` is this library.
 */
export const CONTENDERS = ["floor", "plain", "steady"] as const;
export type Contender = (typeof CONTENDERS)[number];

/** What the benchmarks need to know of one system. To add a system, write one of these and list it in `main.ts`. */
export interface System {
  startSimulator(options: SimulatorOptions): Promise<Simulator>;
  /** The arguments of resource number `index`. Another `revision` must be an update in place. */
  args(index: number, revision: number): Record<string, unknown>;
  /** The library's class, such as "awx.Inventory". */
  resource: string;
  /** The file of the plain provider, from the root of the checkout. It exports the class `Resource`. */
  plain: string;
}
