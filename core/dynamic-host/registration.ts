import * as pulumi from "@pulumi/pulumi";
import { commonFields, type Definition } from "../lifecycle/definition";
import { prepareArgs } from "../program/prepare";
import { documentNames } from "../schema/documents";
import { ownPath } from "../schema/field";
import { formatPath, type Path, parsePath } from "../values/path";
import { decodeState, encodeRequest, isStoredState, META } from "./codec";
import { CreationFiles, runsFolder } from "./creation-log";
import { loaderFor, typeTokenFor } from "./loader";
import { currentProgram, urnFor } from "./program";
import type { Peer, Request } from "./request";
import { nameIn } from "./stack";

export interface Registration {
  readonly type: string;
  readonly props: Record<string, unknown>;
  readonly opts: pulumi.CustomResourceOptions;
  /** The places that the program calls secret. */
  secrets(): Promise<Path[]>;
  /** Says that the engine has stored this id, so that a later run does not take its creation for a killed one. */
  stored(id: string): Promise<void>;
}

/** The SDK spends much on each output, so the arguments that only steer this library are none unless they are given. */
export const outputNames = ({ fields, outputs }: Definition): string[] => [
  ...Object.keys(fields).filter((name) => !Object.hasOwn(commonFields, name)),
  ...Object.keys(outputs),
];

/** For values that are known in every preview. */
const known = <T>(input: pulumi.Input<T>): Promise<pulumi.Unwrap<T>> =>
  new Promise((resolve) => pulumi.output(input).apply(resolve));

/** Those that keep the parent. Without a match a forced replacement takes the old object for someone else's, and stops. */
function aliasUrns(urn: string, type: string, aliases: pulumi.CustomResourceOptions["aliases"] = []): string[] {
  const name = nameIn(urn);
  const start = urn.slice(0, -`${type}::${name}`.length);
  const text = (given: unknown, otherwise: string): string => (typeof given === "string" ? given : otherwise);
  return aliases.map((alias) => {
    const parts = alias as pulumi.Alias;
    return text(alias, `${start}${text(parts.type, type)}::${text(parts.name, name)}`);
  });
}

/**
 * The engine takes a `get` whose id is spelled unlike the managed one for a replacement, and deletes the object.
 * So the engine is given the managed id, and the provider the program's own.
 */
function reading(
  { kind }: Definition,
  name: string,
  urn: Promise<string>,
  id: pulumi.Input<string>,
): { id: pulumi.Output<string>; request: pulumi.Output<Request> } {
  const program = currentProgram();
  const request = pulumi.output(id).apply(async (given) => {
    program.addGet(name, kind, given);
    const managed = (await program.stack())?.at(await urn)?.state.id;
    const { droppedForeign, dropsNothing } = await program.dropped();
    return { urn: await urn, droppedForeign, get: { given, managed, dropsNothing } } satisfies Request;
  });
  return { id: request.apply(({ get }) => get.managed ?? get.given), request };
}

/** The object's own id, for a `get` that was given its name. */
export function idOfGet(resource: pulumi.CustomResource): pulumi.Output<string> {
  const record = (resource as unknown as Record<string, pulumi.Output<string>>)[META];
  const idIn = (given: string, text: string | undefined): string =>
    isStoredState(text) ? decodeState({ [META]: text }).id : given;
  return pulumi.unsecret(pulumi.all([resource.id, record]).apply(([given, text]) => idIn(given, text)));
}

/** The arguments for `CustomResource`, with the options that the dynamic host drops moved into a request. */
export function register(
  definition: Definition,
  name: string,
  args: object,
  options: pulumi.CustomResourceOptions,
  resource: () => pulumi.Resource,
): Registration {
  const { root, fields, token, delegation } = definition;
  const type = typeTokenFor(token);
  // A bare `*` would take in our own inputs too.
  const paths = (texts: readonly string[] = []): Path[] =>
    texts.flatMap((text) => {
      const path = parsePath(text);
      if (path[0] !== "*") return [ownPath(root, path)];
      const names = Object.keys({ ...fields, ...(delegation && args) });
      const declared = names.filter((field) => fields[field]?.options.role !== "local");
      return declared.map((field) => [field, ...path.slice(1)]);
    });
  const { import: importId, replaceOnChanges, ...opts } = options;
  if (delegation?.formerType && opts.id === undefined)
    opts.aliases = [...(opts.aliases ?? []), { type: delegation.formerType }];
  const ignoreChanges = paths(opts.ignoreChanges);
  const { props, findings } = prepareArgs(root, args, documentNames(fields));
  const program = currentProgram();
  const urn = opts.parent ? known(pulumi.createUrn(name, type, opts.parent)) : Promise.resolve(urnFor(type, name));
  const secrets = async (): Promise<Path[]> => [...(await findings).secrets, ...paths(opts.additionalSecretOutputs)];
  const urns = async (): Promise<string[]> => [await urn, ...aliasUrns(await urn, type, opts.aliases)];
  const declared = { definition, args, props, options, urns };
  program.peers.add(declared);
  const peers = (): Promise<Peer[]> => program.peers.of(declared);

  const managing = async (): Promise<string> =>
    encodeRequest({
      urn: await urn,
      ...(await findings),
      secrets: await secrets(),
      aliases: opts.aliases && aliasUrns(await urn, type, opts.aliases),
      preview: pulumi.runtime.isDryRun(),
      runsFolder: pulumi.runtime.isDryRun() ? undefined : runsFolder(),
      stack: await program.access(),
      reads: await program.reads(),
      peers: definition.parts && (await peers()),
      endPort: definition.parts && (await program.shutdown.portFor({ resource, peers })),
      ignoreChanges,
      ...(importId !== undefined && {
        importId: String(importId),
        droppedForeign: (await program.dropped()).droppedForeign,
      }),
      replaceOnChanges: paths(replaceOnChanges),
      timeouts: opts.customTimeouts,
      deleteBeforeReplace: opts.deleteBeforeReplace,
      retainOnDelete: opts.retainOnDelete,
    });
  const read = opts.id === undefined ? undefined : reading(definition, name, urn, opts.id);
  const request = read?.request.apply(async (parts) => encodeRequest({ ...parts, secrets: await secrets() }));

  const everyOutput = Object.fromEntries(outputNames(definition).map((key) => [key, undefined]));
  return {
    type,
    secrets,
    stored: async (id) => new CreationFiles(runsFolder()).stored(await urn, id),
    props: { ...everyOutput, ...props, __provider: loaderFor(token), [META]: request ?? managing() },
    opts: { ...opts, ...(read && { id: read.id }), ignoreChanges: ignoreChanges.map(formatPath) },
  };
}
