// Every provider of ours has the package `pulumi-nodejs`, and Pulumi hands down one provider for each package.
// So each goes by a name of its system in `providers`, and a resource picks its own from there.
import type * as pulumi from "@pulumi/pulumi";

/** What the SDK keeps of a resource. Its public `getProvider` sees only one key, and not which parent gave it. */
interface Parent {
  readonly __providers?: Readonly<Record<string, unknown>>;
  readonly __parentResource?: Parent;
}

/** The key of a system's provider in `providers`. It is not the bare name, which is that of a bridged provider. */
export const providerKey = (system: string): string => `steady-${system}`;

/** The providers that each ancestor was given, from the nearest ancestor on, and within one from the last. */
function givenTo(parent: Parent | undefined): unknown[] {
  if (!parent) return [];
  const { __providers: all = {}, __parentResource: above } = parent;
  const own = Object.keys(all).filter((key) => all[key] !== above?.__providers?.[key]);
  return [...own.map((key) => all[key]).reverse(), ...givenTo(above)];
}

/** The options, with the system's nearest provider as `provider` unless they name one. */
export function withInheritedProvider(
  system: string,
  options: pulumi.CustomResourceOptions,
): pulumi.CustomResourceOptions {
  if (options.provider) return options;
  const provider = givenTo(options.parent as Parent).find(
    (candidate): candidate is pulumi.ProviderResource =>
      (candidate as { getPackage?(): string } | undefined)?.getPackage?.() === providerKey(system),
  );
  return provider ? { ...options, provider } : options;
}
