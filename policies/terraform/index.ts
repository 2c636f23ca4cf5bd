// The tables speak as the Pulumi providers do. `pulumi package add terraform-provider` gives other tokens for the same
// resources, such as `google:index/computeInstance:ComputeInstance` for `gcp:compute/instance:Instance`.
import { own } from "../../core/values/value";
import { kept } from "../memo";
import type { Place } from "../tables/rows";
import { aws } from "./aws";
import { azure } from "./azure";
import { gcp } from "./gcp";
import type { Names } from "./names";
import { oci } from "./oci";
import { vault } from "./vault";

/** By table. The other bridged providers have one module, and so the same tokens either way. */
export const TERRAFORM: Readonly<Record<string, Names>> = { aws, azure, gcp, oci, vault };

/** Google's second provider has the resources of the first, and more. */
const BETA = "google-beta";
const TABLES = new Map(Object.entries(TERRAFORM).map(([table, names]) => [names.package, table])).set(BETA, "gcp");

/** Word breaks are left out, since a token does not show them all. */
const flat = (name: string): string => name.replace(/[_/]/g, "").toLowerCase();

const longestFirst = ([a]: readonly [string, string], [b]: readonly [string, string]): number => b.length - a.length;

function partsOf(token: string): { pkg: string; module: string; name: string } {
  const [pkg = "", member = ""] = token.split(":");
  const [name = "", module = ""] = member.split("/").reverse();
  return { pkg: pkg === BETA ? "google" : pkg, module, name };
}

export function tableNameOf(pkg: string): string {
  return TABLES.get(pkg) ?? pkg;
}

/** Whether a token has the shape that the bridge gives. Some Pulumi providers' own tokens have it too. */
export function isTerraformToken(type: string): boolean {
  return type.includes(":index/");
}

/** The resource behind a token of the bridge, as `google:computeinstance`. */
export function terraformResourceOf(type: string): string {
  const { pkg, name } = partsOf(type);
  return `${pkg}:${flat(name)}`;
}

const behind = new Map<string, string>();

/** The same for a token of a table, which keeps its `*`. */
export function resourceBehind(token: string): string {
  return kept(behind, token, () => {
    const { pkg, module, name } = partsOf(token);
    const names = own(TERRAFORM, pkg);
    const member = module === "index" ? name : `${module}/${name}`;
    const starts = Object.entries(names?.starts ?? {}).filter(([start]) => member.startsWith(start));
    const [start = "", replacement = ""] = starts.sort(longestFirst)[0] ?? [];
    return `${names?.package ?? pkg}:${flat(replacement + member.slice(start.length))}`;
  });
}

const renames = new Map<string, (readonly [Place, Place])[]>();

function renamesOf(type: string): (readonly [Place, Place])[] {
  const { pkg, name } = partsOf(type);
  const places = Object.entries(own(TERRAFORM, tableNameOf(pkg))?.places ?? {});
  return places
    .flatMap(([resource, renamed]) => (flat(resource) === flat(name) ? Object.entries(renamed) : []))
    .sort(longestFirst);
}

/** A table's place, as the type spells it. */
export function placeIn(type: string, place: Place): Place {
  if (!isTerraformToken(type)) return place;
  const rename = kept(renames, type, () => renamesOf(type)).find(
    ([start]) => place.startsWith(start) && !/\w/.test(place.charAt(start.length)),
  );
  return rename ? rename[1] + place.slice(rename[0].length) : place;
}
