import { SteadyError } from "../../core/errors";
import { TransportError } from "../../core/http/errors";
import type { AnyTypes, Api, SetAsideContext } from "../../core/lifecycle/api";
import type { Definition } from "../../core/lifecycle/definition";

/** Stands between the lifecycle and a definition's `api`, to count its calls and to make them go wrong. */
export class Spy {
  calls = 0;
  writes = 0;
  /** Every id that `create` gave out. */
  readonly ids = new Set<string>();
  /** Runs in place of each update. */
  aroundUpdate: ((send: () => Promise<void>) => Promise<void>) | undefined;
  /** From which call on the server is out of reach, or which one call is refused or loses its reply. */
  fault: { readonly at: number; readonly kind: "outage" | "lostReply" | "refusal" } | undefined;
  /** Runs when `create` has returned an id. */
  afterCreate: (() => void) | undefined;
  /** What the last `setAside` did: the arguments that it changed, and whether it said that it cannot all be undone. */
  aside: { readonly changed: string[]; isFinal: boolean } | undefined;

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
        const track = (id: string | undefined): void => {
          if (id !== undefined) this.ids.add(id);
          context.track(id);
        };
        const create = async (): Promise<string> => {
          const id = await api.create({ ...context, track });
          this.ids.add(id);
          this.afterCreate?.();
          return id;
        };
        // Without `find`, only `create` itself can recover from a lost reply, and this fault comes after it.
        return write(create, api.find !== undefined);
      },
      update: (context) => write(() => (this.aroundUpdate ?? ((send) => send()))(() => api.update(context))),
      delete: (context) => write(() => api.delete(context)),
      ...(api.setAside && { setAside: async (context) => api.setAside?.(this.watchAside(context)) }),
    };
    return { ...definition, api: () => watched };
  }

  private watchAside(context: SetAsideContext<AnyTypes>): SetAsideContext<AnyTypes> {
    const aside = { changed: [] as string[], isFinal: false };
    this.aside = aside;
    return {
      ...context,
      change: (from, to) => {
        aside.changed.push(...Object.keys({ ...from, ...to }));
        return context.change(from, to);
      },
      onFailure: (advice) => {
        aside.isFinal = true;
        context.onFailure(advice);
      },
    };
  }

  private async call<T>(work: () => Promise<T>, mayLoseReply = true): Promise<T> {
    const position = this.calls++;
    const { at = Number.POSITIVE_INFINITY, kind } = this.fault ?? {};
    if (kind === "outage" && position >= at) throw new TransportError("The server is down.", "unreachable", false);
    if (kind === "refusal" && position === at) throw new SteadyError("The server refused.");
    const result = await work();
    if (kind === "lostReply" && position === at && mayLoseReply) {
      throw new TransportError("The reply was lost.", "reset", true);
    }
    return result;
  }
}
