export interface Operation {
  title: string;
  command: string[];
  /** What it must do to every resource. Without it, it must change none. */
  change?: "create" | "update" | "delete";
  /** The number of resources, unless a size is asked for. Writes get fewer: the engine's cost of them is quadratic. */
  size: number;
}

/** In the order of a stack's life, so that one stack serves all the operations of one size. */
export const OPERATIONS = {
  create: { title: "`up`, all created", command: ["up"], change: "create", size: 500 },
  preview: { title: "`preview`", command: ["preview"], size: 1000 },
  refresh: { title: "`refresh`", command: ["refresh"], size: 1000 },
  "preview-refresh": { title: "`preview --refresh`", command: ["preview", "--refresh"], size: 1000 },
  update: { title: "`up`, all updated", command: ["up"], change: "update", size: 500 },
  destroy: { title: "`destroy`", command: ["destroy"], change: "delete", size: 500 },
} satisfies Record<string, Operation>;
