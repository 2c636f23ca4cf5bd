import type { startAwx, startOci, startVcd, startVra } from "../../testing";

export type System = "awx" | "vcd" | "vra" | "oci";
export const SYSTEMS: System[] = ["awx", "vcd", "vra", "oci"];

export interface Simulators {
  readonly awx: Awaited<ReturnType<typeof startAwx>>;
  readonly vcd: Awaited<ReturnType<typeof startVcd>>;
  readonly vra: Awaited<ReturnType<typeof startVra>>;
  readonly oci: Awaited<ReturnType<typeof startOci>>;
}
