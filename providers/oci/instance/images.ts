// The image that `instanceSourceImageFilterDetails` means.
import { type Query, SteadyError } from "../../../kit";
import type { OciObject } from "../client/model";
import type { InstanceArgs } from "./fields";
import { startsFromVolume } from "./launch-details";
import { flatten } from "./tags";
import type { Calling } from "./types";

type Image = OciObject & { operatingSystem: string; operatingSystemVersion: string; timeCreated: string };
type Filter = NonNullable<NonNullable<InstanceArgs["sourceDetails"]>["instanceSourceImageFilterDetails"]>;

const MOST_NAMED = 20;

export class NoImage extends SteadyError {}

/** The filter, unless something else says what to boot from. */
export const imageFilterOf = (args: InstanceArgs): Filter | undefined =>
  args.sourceDetails?.sourceId === undefined && !startsFromVolume(args)
    ? args.sourceDetails?.instanceSourceImageFilterDetails
    : undefined;

/** Oracle's own images are listed in every compartment, so a filter that names no system or tag means a custom one. */
function matches(image: Image, filter: Filter, compartmentId: string): boolean {
  const tags = new Map(Object.entries(flatten(image.definedTags)).map(([key, value]) => [key.toLowerCase(), value]));
  const wanted = Object.entries(filter.definedTagsFilter ?? {});
  const isNamed = (name: "operatingSystem" | "operatingSystemVersion"): boolean =>
    filter[name] === undefined || filter[name].toLowerCase() === String(image[name]).toLowerCase();
  return (
    (filter.operatingSystem !== undefined || wanted.length > 0 || image.compartmentId === compartmentId) &&
    isNamed("operatingSystem") &&
    isNamed("operatingSystemVersion") &&
    wanted.every(([key, value]) => tags.get(key.toLowerCase()) === value)
  );
}

/** The run shares the list, so its instances get one image, and a replacement launches the one that it checked. */
export async function newestImage({ client, args, once }: Calling, filter: Filter): Promise<string> {
  const { compartmentId = args.compartmentId, operatingSystem, operatingSystemVersion } = filter;
  const list = (narrowed: Query): Promise<Image[]> => {
    const query = { compartmentId, shape: args.shape, lifecycleState: "AVAILABLE", ...narrowed };
    return once(["images", query], () => client.list<Image>("/images", query));
  };
  const newest = (images: Image[]): Image | undefined =>
    images
      .filter((image) => matches(image, filter, compartmentId))
      .sort((a, b) => Date.parse(b.timeCreated) - Date.parse(a.timeCreated))[0];
  // The server's own filter minds letter case.
  const image = newest(await list({ operatingSystem, operatingSystemVersion })) ?? newest(await list({}));
  if (image) return image.id;
  const systems = (await list({})).map((one) => `"${one.operatingSystem}" "${one.operatingSystemVersion}"`);
  const offered = [...new Set(systems)].sort().slice(0, MOST_NAMED).join(", ") || "none";
  throw new NoImage(
    `sourceDetails.instanceSourceImageFilterDetails: no image in ${compartmentId} matches it and fits the shape. ` +
      `The operatingSystem and operatingSystemVersion of those that fit: ${offered}.`,
  );
}
