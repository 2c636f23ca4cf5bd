import { hasStatus } from "../../../kit";
import type { VcdClient, Write } from "./client";
import { codeOf, isForbidden } from "./replies";
import type { Right } from "./rights";
import type { Xml } from "./xml";

/** Reads and writes below the path of one VM, vApp or disk. */
export class Entity {
  protected isWritten = false;

  /**
   * @param lock the id under which its writes take turns
   * @param rightsFor the rights that a write to a path below its own needs
   */
  constructor(
    readonly client: VcdClient,
    private readonly path: string,
    private readonly lock: string,
    private readonly rightsFor: (subpath: string) => Right[],
  ) {}

  read(subpath = ""): Promise<Xml> {
    return this.client.get(this.path + subpath);
  }

  /**
   * Each write states an outcome, so it can be sent again when its answer is lost.
   * @param path below the object's own, unless it is in `/cloudapi`
   */
  async write(
    method: string,
    path: string,
    type?: string,
    body?: Write["body"],
    rights = this.rightsFor(path),
  ): Promise<void> {
    this.isWritten = true;
    const href = path.startsWith("/cloudapi/") ? path : this.path + path;
    await this.client.act({ method, href, type, body, rights, repeatable: true, lock: this.lock });
  }

  /** Replaces a section that has a path of its own, and a media type of the same name. */
  replace(path: string, build: (live: Xml) => Xml): Promise<void> {
    return this.write("PUT", path, path.replaceAll("/", ""), async () => build(await this.read(path)));
  }

  /**
   * The server refuses a state that the object already has, as when someone else was first, or an attempt of our own.
   * @param subpath the part of the object that shows the state
   */
  async reach(isReached: (live: Xml, why: unknown) => boolean, writing: Promise<void>, subpath = ""): Promise<void> {
    try {
      await writing;
    } catch (error) {
      const isRefusal = hasStatus(error, 400, 409) || isForbidden(error) || codeOf(error) === "BAD_REQUEST";
      const live = isRefusal && (await this.read(subpath).catch(() => undefined));
      if (!live || !isReached(live, error)) throw error;
    }
  }
}
