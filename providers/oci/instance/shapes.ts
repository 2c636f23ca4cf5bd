// The sizes that a shape can have, as the server lists them.

import { SteadyError } from "../../../kit";
import { unlessHidden } from "../client/refusals";
import { domainOf } from "./domains";
import type { InstanceArgs } from "./fields";
import { isFlexible } from "./shape-fields";
import type { Calling } from "./types";

interface Shape {
  readonly shape: string;
  readonly ocpus?: number | null;
  readonly memoryInGBs?: number | null;
  readonly ocpuOptions?: { readonly min?: number; readonly max?: number } | null;
  readonly memoryOptions?: Readonly<Record<`${"min" | "max"}${"" | "PerOcpu"}InGBs`, number | undefined>> | null;
}

/** Nothing if this user may not list them. */
async function offeredShapes(context: Calling, imageId?: string): Promise<Shape[] | undefined> {
  const { client, args, once } = context;
  const query = { compartmentId: args.compartmentId, availabilityDomain: await domainOf(context), imageId };
  return once(["shapes", query], () => unlessHidden(client.list<Shape>("/shapes", query)));
}

export function demandWithin(field: string, value: number | undefined, least: number, most: number, of: string): void {
  if (value !== undefined && value < least) throw new SteadyError(`${field}: must be at least ${least} for ${of}.`);
  if (value !== undefined && value > most) throw new SteadyError(`${field}: must be at most ${most} for ${of}.`);
}

/** The server takes any size for a fixed shape, and keeps the shape's own. */
export async function checkFixedSizes(context: Calling, sizes: InstanceArgs["shapeConfig"] = {}): Promise<void> {
  const { shape } = context.args;
  if (shape === undefined || isFlexible(shape) || (sizes.ocpus ?? sizes.memoryInGbs) === undefined) return;
  const offered = (await offeredShapes(context))?.find((one) => one.shape === shape);
  const demand = (name: string, size?: number, fixed?: number | null): void => {
    if (size === undefined || typeof fixed !== "number" || Math.fround(size) === Math.fround(fixed)) return;
    throw new SteadyError(
      `shapeConfig.${name}: is always ${fixed} on this fixed shape; remove it, or choose a Flex shape.`,
    );
  };
  demand("ocpus", sizes.ocpus, offered?.ocpus);
  demand("memoryInGbs", sizes.memoryInGbs, offered?.memoryInGBs);
}

export async function checkShape(context: Calling, imageId: string | undefined): Promise<void> {
  const { availabilityDomain, shape, shapeConfig: { ocpus, memoryInGbs } = {} } = context.args;
  const shapes = await offeredShapes(context, imageId);
  if (!shapes || shape === undefined) return;
  const offered = shapes.find((one) => one.shape === shape);
  if (!offered) throw new SteadyError(`shape: ${shape} is not offered for this image in ${availabilityDomain}.`);
  const { ocpuOptions: cores, memoryOptions: memory } = offered;
  demandWithin("shapeConfig.ocpus", ocpus, cores?.min ?? 0, cores?.max ?? Infinity, shape);
  const least = Math.max(memory?.minInGBs ?? 0, (memory?.minPerOcpuInGBs ?? 0) * (ocpus ?? 0));
  const most = Math.min(memory?.maxInGBs ?? Infinity, (memory?.maxPerOcpuInGBs ?? Infinity) * (ocpus ?? Infinity));
  demandWithin("shapeConfig.memoryInGbs", memoryInGbs, least, most, `this size of ${shape}`);
}
