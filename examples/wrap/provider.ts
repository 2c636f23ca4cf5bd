// An ordinary dynamic provider. Its `diff` compares the server's spelling with the program's, so it never settles.
import type * as pulumi from "@pulumi/pulumi";

export type Inputs = { host: string; address: string };
type Outputs = Inputs & { id: string; serial: number };

async function send(method: string, id: string, body?: Inputs): Promise<Outputs | undefined> {
  const response = await fetch(`${process.env.DNS_URL}/records/${id}`, { method, body: JSON.stringify(body) });
  if (response.status === 404 && !body) return undefined;
  if (!response.ok) throw new Error(`${method} ${id}: HTTP ${response.status}`);
  return (await response.json()) as Outputs;
}

export const provider: pulumi.dynamic.ResourceProvider<Inputs, Outputs> = {
  async create(inputs) {
    const outs = await send("POST", "", inputs);
    return { id: outs?.id ?? "", outs };
  },
  async read(id) {
    const props = await send("GET", id);
    return { id: props?.id, props };
  },
  diff: async (_id, olds, news) => ({ changes: olds.host !== news.host || olds.address !== news.address }),
  update: async (id, _olds, news) => ({ outs: await send("PUT", id, news) }),
  delete: async (id) => void (await send("DELETE", id)),
};
