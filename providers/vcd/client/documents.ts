import { inTurn, SteadyError } from "../../../kit";
import type { VcdClient } from "./client";
import { vdcPath } from "./ids";
import type { Xml } from "./xml";

/** @param name the root element that the document must have */
export async function documentAt(client: VcdClient, path: string, name: string): Promise<Xml> {
  const body = await client.get(path);
  if (body.name !== name) throw new SteadyError(`GET ${path} did not answer with a ${name}.`);
  return body;
}

/**
 * The VDC's document, from a read that starts after this call. It lists every vApp and disk, so all who ask while one
 * read is under way share the next.
 */
export function nextVdc(client: VcdClient, hrefOrId: string): Promise<Xml> {
  const path = vdcPath(hrefOrId);
  const key = ["next", "vdc", path];
  return client.lookups.once(key, () =>
    inTurn(`read ${client.href(path)}`, async () => {
      // The key is set only once this function has returned.
      await Promise.resolve();
      client.lookups.forget(key);
      return documentAt(client, path, "Vdc");
    }),
  );
}
