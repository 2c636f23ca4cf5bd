import * as kit from "pulumi-steady/kit";

const system = kit.restSystem({ name: "queues" });

export const Provider = kit.defineProvider(system);

export const Queue = kit.defineResource({
  system,
  name: "Queue",
  fields: {
    /** Unique on the server. */
    name: kit.identifier({ required: true }),
    limits: kit.object({
      /** In messages. */
      size: kit.integer(),
    }),
    overflow: kit.reference({ kind: "queues", id: /^\d+$/ }, { aliases: ["overflowId"] }),
    readers: kit.members(kit.object({ name: kit.text(), order: kit.choice(["fifo", "lifo"]) }), { by: ["name"] }),
    tags: kit.map(kit.anyValue()),
    zones: kit.set(kit.caseless()),
    addresses: kit.list(kit.ipAddress()),
    owners: kit.members(kit.text()),
    settings: kit.document(JSON.parse),
    until: kit.instant({}),
    durable: kit.boolean(),
    keep: kit.comparedAs("duration"),
  },
  outputs: {
    /** How many are waiting. */
    depth: kit.computed<number>(),
  },
  api: {
    read: ({ client, id }) => client.read(["queues", id]),
    create: ({ client, args }) => client.create("queues", args),
    update: ({ client, id, patch }) => client.patch(["queues", id], patch),
    delete: ({ client, id }) => client.delete(["queues", id]),
  },
});
export type Queue = InstanceType<typeof Queue>;
export type QueueArgs = kit.ArgsOf<typeof Queue>;

export const queue = new Queue("jobs", { name: "jobs", limits: { size: 10 } });
export const name = queue.name;
export const outputs = { size: queue.limits.size, depth: queue.depth, reader: queue.readers[0].name, tags: queue.tags };
export const args: QueueArgs = { name: "more", overflow: queue };
// @ts-expect-error: the name is required
export const unnamed: QueueArgs = {};
