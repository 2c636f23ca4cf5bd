import { SteadyError } from "../../../kit";
import type { Instance } from "../client/model";
import { unlessHidden } from "../client/refusals";
import { shortDomain } from "./kinds";
import type { Calling } from "./types";

const TO_LIST = "Listing the domains takes the permission COMPARTMENT_INSPECT.";

/** The full name of the declared availability domain. Only a number costs a request, and the run shares that. */
export async function domainOf({ client, args, once, warn }: Calling): Promise<string> {
  const { availabilityDomain: given, compartmentId, shape = "" } = args;
  // An appliance's one domain is called AD-1.
  if (shortDomain(given) !== given || shape.startsWith("VM.PCA")) return given;
  const among = (names: string[] = []): string | undefined => names.find((name) => shortDomain(name) === given);

  const names = await once(["domains", compartmentId], () => unlessHidden(client.availabilityDomains(compartmentId)));
  const listed = among(names);
  if (listed) return listed;
  if (names) throw new SteadyError(`availabilityDomain: there is no ${given}. This region has ${names.join(", ")}.`);

  const page = await once(["domains in use", compartmentId], () =>
    unlessHidden(client.page<Instance>("/instances", { compartmentId })),
  );
  const inUse = among(page?.items.map(({ availabilityDomain }) => availabilityDomain));
  if (inUse) return inUse;
  const doubt = `availabilityDomain: the full name of ${given} cannot be found in ${compartmentId}. ${TO_LIST} Get that, or give the full name.`;
  if (given !== "AD-1") throw new SteadyError(doubt);
  warn(`${doubt} It is sent as it is, which suits an appliance only.`);
  return given;
}
