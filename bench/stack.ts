import type { OperationName } from "./operations";
import { SYSTEMS, type System, type SystemName } from "./systems";

/**
 * Who is measured. `floor` is a constant loader whose methods do nothing: the engine's own cost. `steady` is this
 * library, `plain` the dynamic AWX provider that a competent user would write, `bridged` the vendor's
 * Terraform provider under Pulumi's bridge, and `terraform` Oracle's provider under OpenTofu.
 */
export const CONTENDERS = ["floor", "steady", "plain", "bridged", "terraform"] as const;
export type Contender = (typeof CONTENDERS)[number];

/** One measurement to take. */
export interface Job {
  system: SystemName;
  size: number;
  operation: OperationName;
  contender: Contender;
  /** Its time is of no interest, so it is not repeated. */
  once?: boolean;
}

export interface Measurement {
  seconds: number;
  requests: number;
  /** The provider's peak resident size, in bytes. NaN where it cannot be read. */
  memory: number;
  /** The size of the state file for each resource, while the stack is full. */
  stateBytes: number;
}

export type Row = Job & Measurement & { runs: number };

/** One contender's resources, on a server of their own. */
export interface Stack {
  /** Creates the resources, untimed, unless they exist. */
  fill(): Promise<void>;
  /** Fails unless the operation did to every resource what it is named for. */
  time(operation: OperationName): Promise<Measurement>;
  dispose(): Promise<void>;
}

export const keyOf = ({ system, size, operation, contender }: Job): string =>
  [system, size, operation, contender].join();

export function applies({ system, size, operation, contender }: Job): boolean {
  if (contender === "terraform") return system === "oci" && (operation === "up" || operation === "preview-refresh");
  const { vendor, most = size }: System = SYSTEMS[system];
  if (size > most) return false;
  // The floor waits for no task.
  if (operation === "up-slow") return vendor !== undefined && contender !== "floor" && contender !== "plain";
  if (contender === "bridged") return vendor !== undefined;
  return contender !== "plain" || system === "awx";
}
