// A DNS API, kept in memory. It stores each host in lower case with a final dot, and stamps every write.
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";

type Stored = { id: string; host: string; address?: string; serial: number };

export interface DnsServer {
  env: { DNS_URL: string };
  records: Map<string, Stored>;
  /** The method of each request that was not a read. */
  writes: string[];
  close(): void;
}

export async function startServer(): Promise<DnsServer> {
  const records = new Map<string, Stored>();
  const writes: string[] = [];
  const answer = (method: string, url: string, body: string): Stored | undefined => {
    const id = method === "POST" ? crypto.randomUUID() : (url.split("/")[2] ?? "");
    const record = records.get(id);
    if (method === "GET" || (method !== "POST" && !record)) return record;
    writes.push(method);
    if (method === "DELETE") return records.delete(id) ? record : undefined;
    const { host, address } = JSON.parse(body);
    return records
      .set(id, { id, host: host.toLowerCase().replace(/\.?$/, "."), address, serial: writes.length })
      .get(id);
  };
  const server = createServer(({ method = "GET", url = "/" }, response) =>
    text(response.req)
      .then((body) => answer(method, url, body))
      .then(
        (record) => response.writeHead(record ? 200 : 404).end(JSON.stringify(record ?? {})),
        () => response.writeHead(400).end("{}"),
      ),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  const env = { DNS_URL: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
  return { env, records, writes, close: () => server.close().closeAllConnections() };
}

if (require.main === module) void startServer().then(({ env }) => console.log(`export DNS_URL=${env.DNS_URL}`));
