// A resource with parts drops one in its own update, which may come before the engine has heard of the resource that is
// to take it. So the class tells the provider what the rest of the program declares.
import { setImmediate } from "node:timers/promises";
import * as pulumi from "@pulumi/pulumi";
import { lazy } from "../lazy";
import type { Definition } from "../lifecycle/definition";
import { nameDigest } from "../lifecycle/identity/claims";
import { mapOf } from "../values/map-of";
import type { Value } from "../values/value";
import type { Peer } from "./request";

/** Another resource's names may be waiting for this very resource. */
const PATIENCE_MS = 3000;

export interface Declared {
  readonly definition: Definition;
  /** As the program gave them. */
  readonly args: object;
  /** The same under the fields' own names. */
  readonly props: Readonly<Record<string, unknown>>;
  readonly options: pulumi.CustomResourceOptions;
  /** Its URN, and its aliases. */
  urns(): Promise<string[]>;
}

/** By kind of object, the argument that names those which the resource manages. */
function namingArguments({ parts, unique, kind }: Definition): [kind: string, argument: string][] {
  if (parts) return Object.entries(parts.kinds).map(([argument, of]) => [of, argument]);
  return unique ? [[kind, unique.name]] : [];
}

/** Calls `use` once the input is known, and never if it is not. */
async function whenKnown(input: unknown, use: (value: Value, isSecret: boolean) => void): Promise<void> {
  if (input instanceof Promise) return whenKnown(await input, use);
  if (!pulumi.Output.isInstance(input)) return use(input as Value, false);
  const isSecret = await pulumi.isSecret(input);
  await new Promise((resolve) => input.apply((value) => resolve(use(value as Value, isSecret))));
}

/** What is known of a resource, which grows as its inputs resolve. */
function watch({ definition, args, props, options, urns }: Declared): { peer: Peer; complete: Promise<unknown> } {
  const { parts, unique } = definition;
  const peer: Peer = { urns: [], names: {}, hasParts: parts !== undefined, isNear: false };
  const naming = namingArguments(definition).map(([kind, argument]) => {
    peer.names[kind] = null;
    return whenKnown(parts ? mapOf(args)[argument] : props[argument], (value) => {
      const keys = Object.entries(mapOf(value)).flatMap(([key, part]) => (part === undefined ? [] : key));
      peer.names[kind] = (parts ? keys : value ? [String(value)] : []).map(nameDigest);
    });
  });
  const text = (key: "within" | "id") => (value: Value, isSecret: boolean) => {
    if (value && !isSecret) peer[key] = String(value).trim();
  };
  const complete = Promise.all([
    ...naming,
    whenKnown(props[parts?.within ?? unique?.within?.[0] ?? ""], text("within")),
    whenKnown(options.import ?? options.id, text("id")),
    urns().then((all) => peer.urns.push(...all)),
  ]);
  // The resource's own registration reports an input that fails.
  return { peer, complete: complete.catch(() => undefined) };
}

/** The program's resources that have named objects. */
export class Peers {
  private readonly all: (Declared & { watched(): ReturnType<typeof watch> })[] = [];

  add(declared: Declared): void {
    if (namingArguments(declared.definition).length > 0)
      this.all.push({ ...declared, watched: lazy(() => watch(declared)) });
  }

  /** The others that may manage objects of the same kinds as this resource's parts. */
  async of({ definition, props, options }: Declared): Promise<Peer[]> {
    const kinds = Object.values(definition.parts?.kinds ?? {});
    await setImmediate();
    const others = this.all.filter(
      (other) => other.props !== props && namingArguments(other.definition).some(([kind]) => kinds.includes(kind)),
    );
    const awaited = others
      .map(({ watched }) => watched())
      .flatMap(({ peer, complete }) => (peer.hasParts ? complete : []));
    let timer: NodeJS.Timeout | undefined;
    const patience = new Promise((resolve) => {
      timer = setTimeout(resolve, pulumi.runtime.isDryRun() ? 0 : PATIENCE_MS);
    });
    await Promise.race([Promise.all(awaited), patience]);
    clearTimeout(timer);
    await setImmediate();
    return others.map((other) => ({ ...other.watched().peer, isNear: other.options.provider === options.provider }));
  }
}
