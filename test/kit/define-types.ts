import type { Output } from "@pulumi/pulumi";
import {
  boolean,
  choice,
  comparedAs,
  computed,
  defineResource,
  identifier,
  integer,
  map,
  type OptionalOutput,
  restSystem,
  text,
} from "../../kit";

type Is<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

// This file is compiled, never run.

const Queue = defineResource({
  system: restSystem({ name: "queues" }),
  name: "Queue",
  fields: {
    name: identifier({ required: true }),
    size: integer(),
    durable: boolean(),
    order: choice(["fifo", "lifo"]),
    tags: map(text()),
    keep: comparedAs("duration"),
  },
  outputs: { depth: computed<number>() },
  api: {
    // @ts-expect-error: the depth is a number
    read: async () => ({ values: { depth: "deep" } }),
    async create({ client, args }) {
      true satisfies Is<typeof args.name, string>;
      true satisfies Is<typeof args.size, number | undefined>;
      return client.create("queues", args);
    },
    // @ts-expect-error: no such field
    update: ({ client, id, patch }) => client.patch(["queues", id], patch.colour),
    delete: ({ client, id }) => client.delete(["queues", id]),
  },
});

const queue = new Queue("a", { name: "a", size: 1, keep: "90m", allowReplace: true });
new Queue("b", { name: queue.name, size: queue.depth, tags: { after: queue.id } });
// @ts-expect-error: the name is required
new Queue("c", { size: 1 });
// @ts-expect-error: not a flag
new Queue("d", { name: "d", durable: 1 });
// @ts-expect-error: an output is no argument
new Queue("e", { name: "e", depth: 1 });
// @ts-expect-error: no such output
queue.colour;

true satisfies Is<typeof queue.name, Output<string>>;
true satisfies Is<typeof queue.depth, Output<number>>;
true satisfies Is<typeof queue.order, Output<"fifo" | "lifo" | undefined>>;
true satisfies Is<typeof queue.tags, OptionalOutput<Record<string, string>>>;
queue.tags satisfies Output<Record<string, string> | undefined>;
