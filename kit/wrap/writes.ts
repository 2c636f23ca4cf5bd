// The provider's `create`, `update` and `delete`.
import { SteadyError } from "../../core/errors";
import { RequestError } from "../../core/http/errors";
import type { Context, CreateContext, DeleteContext, UpdateContext } from "../../core/lifecycle/api";
import { ownArgs } from "../../core/lifecycle/definition";
import { object } from "../../core/schema/collections";
import { compare, find } from "../../core/schema/compare";
import type { Fields } from "../../core/schema/field";
import { mergedView } from "../../core/schema/views";
import { same } from "../../core/values/same";
import { own, type ValueMap } from "../../core/values/value";
import { distinct, filtered, received, type Types } from "./calls";
import { rotated, rotationsIn } from "./credentials";
import { call, ProviderFailure } from "./failure";
import { replacementFor } from "./plan";
import type { Declarations } from "./read";

/** Lays what a write returned over the outputs that are kept. */
function store({ memo }: Context<Types>, kept: ValueMap, result: unknown): void {
  const { values, marked } = received(result);
  memo.outs = { ...kept, ...values };
  memo.extra = memo.extra?.filter((name) => !Object.hasOwn(values, name));
  if (marked.length > 0) memo.marked = distinct([...(memo.marked ?? []), ...marked]);
}

const CREATION_ADVICE =
  "If the object exists, add the resource option `import` with its id, or `aliases` if this stack has it under another name.";

const REPLACEMENT_ADVICE =
  "If the old object holds a name that the new one needs, choose another, or use the resource option " +
  "`deleteBeforeReplace: true`, with which a failed creation leaves nothing.";

export async function create(context: CreateContext<Types>): Promise<string> {
  const { client, args, memo, scratch, track, predecessor } = context;
  const { provider } = client;
  client.keepToServers(memo);
  const result = await call("create", provider.create.bind(provider), ownArgs(args)).catch((error: ProviderFailure) => {
    const advice = predecessor !== undefined ? [REPLACEMENT_ADVICE] : provider.read ? [CREATION_ADVICE] : [];
    if (!error.partial) throw new RequestError([error.message, ...advice].join("\n"), error.saysUnanswered);
    track(error.partial.id);
    memo.unfinished = true;
    scratch.written = "create";
    store(context, {}, error.partial.properties);
    throw error;
  });
  const id = String(result?.id ?? "");
  if (id === "") throw new SteadyError("The provider's create returned no id. Look for the object on the server.");
  track(id);
  scratch.written = "create";
  store(context, {}, result.outs);
  return id;
}

/** The program's arguments. A field that others may add to has their entries too, since the provider writes it whole. */
function newsOf(fields: Fields, { args, current, patch }: UpdateContext<Types>): ValueMap {
  const news = ownArgs(args);
  const shared = Object.entries(fields).filter(([name, { shape }]) => shape.kind !== "leaf" && name in news);
  const live = current.values as ValueMap;
  const tree = compare(object(Object.fromEntries(shared)), { desired: news, lastApplied: news, live, names: {} });
  const declared = find(tree, (node) => node.verdict === "set" || (!node.children && node.desired !== undefined));
  return {
    ...news,
    ...mergedView(tree, declared),
    ...filtered(patch as ValueMap, (name) => Object.hasOwn(fields, name)),
  };
}

export async function update({ fields }: Declarations, context: UpdateContext<Types>): Promise<void> {
  const { client, id, args, memo, scratch, changes, warn } = context;
  const { provider } = client;
  // Pulumi never updates what it has just created. The read-back waits for the server, and then tells the truth.
  if (scratch.written === "create") return;
  const { applied = args } = scratch;
  const changed = distinct(changes.map(({ path }) => String(path[0])));
  const { replaces } = await replacementFor({ ...context, applied, changed });
  if (replaces.length > 0 && scratch.applied) {
    throw new SteadyError(
      `The provider cannot change ${replaces.join(", ")} in place. Declare the live value, or replace the object with ` +
        "`pulumi up --replace URN`, which destroys its data.",
    );
  }
  const [olds, news] = [memo.outs ?? ownArgs(applied), newsOf(fields, context)];
  if (!provider.update && changed.length > 0)
    warn(`The provider has no update, so the new ${changed.join(", ")} is stored for its next calls, and not written.`);
  const send = async (from: ValueMap, to: ValueMap): Promise<unknown> => (await provider.update?.(id, from, to))?.outs;
  const outs = await call("update", send, olds, news).catch((error: ProviderFailure) => {
    if (error.partial) {
      memo.unfinished = true;
      store(context, olds, error.partial.properties);
    }
    throw error;
  });

  // The outputs that `update` leaves out are kept, and the copies of the arguments among them follow the program.
  const isDropped = (name: string): boolean => Object.hasOwn(applied, name) && !Object.hasOwn(news, name);
  const rotations = rotationsIn(scratch.secrets ?? [], applied, args);
  const copies = filtered(news, (name) => changed.includes(name) && Object.hasOwn(olds, name));
  const kept = filtered(olds, (name) => !isDropped(name));
  store(context, { ...rotated(kept, rotations), ...copies }, outs);
  const stale = filtered(copies, (name) => same(own(memo.outs, name), own(applied, name)));
  memo.outs = { ...memo.outs, ...stale };
  memo.unfinished = undefined;
  scratch.written = "update";
}

/** Where the stored credential is refused, the one that this run has put in its place is tried. */
export async function remove({ client, id, args, memo }: DeleteContext<Types>): Promise<void> {
  const { provider } = client;
  const stored = memo.outs ?? ownArgs(args);
  const isGone = async (props: ValueMap): Promise<boolean> =>
    provider.read !== undefined &&
    call("read", provider.read.bind(provider), id, { ...ownArgs(args), ...props }).then(
      (result) => !result?.id,
      () => false,
    );
  // A refresh before the provider was wrapped may have dropped the credential from the outputs.
  const whole = { ...ownArgs(args), ...stored };
  const failures: ProviderFailure[] = [];
  for (const props of distinct([stored, rotated(stored, client.rotations), rotated(whole, client.rotations)])) {
    try {
      return await call("delete", async (given) => provider.delete?.(id, given), props);
    } catch (error) {
      if (!(error instanceof ProviderFailure)) throw error;
      // Many a `read` takes any failure for a missing object, so its word alone is not enough.
      if (error.saysNotFound && (await isGone(props))) return;
      failures.push(error);
      if (!error.saysRefused) break;
    }
  }
  throw failures[0];
}
