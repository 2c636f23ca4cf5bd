export interface Operation {
  title: string;
  command: string[];
  /** What the CLI's summary must say of every resource. */
  outcome: "created" | "updated" | "deleted" | "unchanged";
  /** Unless sizes are asked for. Writes get fewer resources: the engine's cost of them is quadratic. */
  sizes: number[];
  /** How long each of the server's tasks takes. Otherwise a task ends when it is first asked about. */
  taskMs?: number;
}

const READS = [1, 100, 1000];
const WRITES = [1, 100, 500];

/** In the order of a stack's life, so that one stack serves all the operations of one size. */
const LIFE = {
  up: { title: "`up`, all created", command: ["up"], outcome: "created", sizes: WRITES },
  preview: { title: "`preview`", command: ["preview"], outcome: "unchanged", sizes: READS },
  refresh: { title: "`refresh`", command: ["refresh"], outcome: "unchanged", sizes: READS },
  "preview-refresh": {
    title: "`preview --refresh`",
    command: ["preview", "--refresh"],
    outcome: "unchanged",
    sizes: READS,
  },
  update: { title: "`up`, all updated", command: ["up"], outcome: "updated", sizes: WRITES },
  destroy: { title: "`destroy`", command: ["destroy"], outcome: "deleted", sizes: WRITES },
  "up-slow": {
    title: "`up`, all created, tasks of 20 s",
    command: ["up"],
    outcome: "created",
    // As many as the engine makes at once on two cores.
    sizes: [8],
    taskMs: 20_000,
  },
} satisfies Record<string, Operation>;

export type OperationName = keyof typeof LIFE;
export const OPERATIONS: Record<OperationName, Operation> = LIFE;
export const OPERATION_NAMES = Object.keys(OPERATIONS) as OperationName[];

export const creates = (operation: OperationName): boolean => OPERATIONS[operation].outcome === "created";
