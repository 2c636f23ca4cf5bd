import { TransportError } from "../../core/http/errors";
import type { AnyTypes, Api } from "../../core/lifecycle/api";
import type { Definition } from "../../core/lifecycle/definition";

/** Stands between the lifecycle and a definition's `api`, to count its calls and to make them go wrong. */
export class Spy {
  calls = 0;
  writes = 0;
  /** Every id that `create` gave out. */
  readonly ids = new Set<string>();
  /** Runs in place of each update. */
  aroundUpdate: ((send: () => Promise<void>) => Promise<void>) | undefined;
  /** From which call on the server is out of reach, or to which one call the reply is lost. */
  fault: { readonly at: number; readonly kind: "outage" | "lostReply" } | undefined;

  watch(definition: Definition): Definition {
    const api = definition.api();
    const write = <T>(work: () => Promise<T>, mayLoseReply = true): Promise<T> => {
      this.writes++;
      return this.call(work, mayLoseReply);
    };
    const watched: Api<AnyTypes> = {
      ...api,
      read: (context) => this.call(() => api.read(context)),
      create: (context) => {
        const track = (id: string): void => {
          this.ids.add(id);
          context.track(id);
        };
        const create = async (): Promise<string> => {
          const id = await api.create({ ...context, track });
          this.ids.add(id);
          return id;
        };
        // Without `find`, only `create` itself can recover from a lost reply, and this fault comes after it.
        return write(create, api.find !== undefined);
      },
      update: (context) => write(() => (this.aroundUpdate ?? ((send) => send()))(() => api.update(context))),
      delete: (context) => write(() => api.delete(context)),
    };
    return { ...definition, api: () => watched };
  }

  private async call<T>(work: () => Promise<T>, mayLoseReply = true): Promise<T> {
    const position = this.calls++;
    const { at = Number.POSITIVE_INFINITY, kind } = this.fault ?? {};
    if (kind === "outage" && position >= at) throw new TransportError("The server is down.", "unreachable", false);
    const result = await work();
    if (kind === "lostReply" && position === at && mayLoseReply) {
      throw new TransportError("The reply was lost.", "reset", true);
    }
    return result;
  }
}
