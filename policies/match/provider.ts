// What a resource's provider instance tells: its account, and its version.
import type { Resource } from "../model";

/** The engine names a default provider after its version and download URL, as in `default_7_48_0`. */
const DEFAULT = /(?:^|pulumi:providers:[^:]+::)default(?:_(\d+)_(\d+)_(\d+)|_[a-z]+_\/|::|$)/;

/** Default providers take their settings from the stack's config, so those of one package are one account. */
export function accountOf({ provider, type }: Resource): string {
  return provider === undefined || DEFAULT.test(provider)
    ? `default ${type.slice(0, type.indexOf(":") + 1)}`
    : provider;
}

/** The provider's version as three numbers, if it is known. One that is run from a local file says `0.0.0`. */
export function versionOf({ providerVersion = "", provider = "" }: Resource): string | undefined {
  const [, ...parts] = /^v?(\d+)\.(\d+)\.(\d+)/.exec(providerVersion) ?? DEFAULT.exec(provider) ?? [];
  return parts.some((part) => Number(part) > 0) ? parts.join(".") : undefined;
}

/** The version among the inputs of a provider resource. */
export function declaredVersion(props: Resource["props"] | undefined): string | undefined {
  return typeof props?.version === "string" ? props.version : undefined;
}
