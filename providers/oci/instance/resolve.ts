import { domainOf } from "./domains";
import type { InstanceArgs } from "./fields";
import { imageFilterOf, newestImage } from "./images";
import type { Calling } from "./types";

/** The arguments as a launch needs them: with the domain's full name, and the image that a filter chooses. */
export async function launchArgs(context: Calling): Promise<InstanceArgs> {
  const { args } = context;
  const filter = imageFilterOf(args);
  const [availabilityDomain, sourceId] = await Promise.all([domainOf(context), filter && newestImage(context, filter)]);
  return { ...args, availabilityDomain, ...(sourceId && { sourceDetails: { ...args.sourceDetails, sourceId } }) };
}
