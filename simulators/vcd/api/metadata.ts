import { metadata, metadataValue } from "../documents/annotations";
import { forbidden } from "../errors";
import type { Annotated } from "../model";
import type { Right } from "../rights";
import type { Operation } from "../tasks";
import { metadataEntry, writeMetadata } from "../vm/annotations";
import { type App, accept, type Exchange, readXml, reply } from "./exchange";

/** Starts the task that edits the object of a request. */
export type Change = (c: Exchange, operation: Operation, edit: (draft: Annotated) => void) => Response;

export function metadataRoutes(app: App, base: string, ownerOf: (c: Exchange) => Annotated, change: Change): void {
  app.get(`${base}/metadata`, (c) => reply(c, metadata(c.var.server, ownerOf(c), c.var.user.system)));
  app.post(`${base}/metadata`, (c) => {
    const entries = readXml(c, "Metadata", "metadata").all("MetadataEntry");
    return change(c, "metadata", (owner) => {
      for (const entry of entries) writeMetadata(owner, entry.text("Key") ?? "", entry, c.var.user.system);
    });
  });
  for (const [folder, domain] of [
    ["/SYSTEM", "SYSTEM"],
    ["/GENERAL", "GENERAL"],
    ["", "GENERAL"],
  ] as const) {
    const path: string = `${base}/metadata${folder}/:key`;
    const keyOf = (c: Exchange): string => c.req.param("key") ?? "";
    app.get(path, (c) => {
      const entry = metadataEntry(ownerOf(c), keyOf(c), domain);
      if (entry.visibility === "PRIVATE" && !c.var.user.system) throw forbidden("SYSTEM metadata");
      return reply(c, metadataValue(entry, "MetadataValue"));
    });
    app.put(path, (c) => {
      const body = readXml(c, "MetadataValue", "metadata.value");
      return change(c, "metadata", (owner) => writeMetadata(owner, keyOf(c), body, c.var.user.system));
    });
    app.delete(path, (c) =>
      change(c, "metadata", (owner) => {
        if (domain === "SYSTEM" && !c.var.user.system) throw forbidden("SYSTEM metadata");
        owner.metadata?.splice(owner.metadata.indexOf(metadataEntry(owner, keyOf(c), domain)), 1);
      }),
    );
  }
}

/** For an object that is no VM, and so takes a right of its own. */
export const changeOf =
  (ownerOf: (c: Exchange) => Annotated, right: Right): Change =>
  (c, operation, edit) => {
    const owner = ownerOf(c);
    const plan = (): (() => void) => {
      const draft = structuredClone(ownerOf(c));
      edit(draft);
      return () => Object.assign(owner, draft);
    };
    return accept(c, { operation, owner, locks: [owner.id], plan }, right);
  };
