import { SteadyError } from "./core/errors";
import { hostedProvider } from "./core/lifecycle/dynamic-host";
import type { ResourceProvider } from "./core/lifecycle/provider";
import { own } from "./core/values/value";
import { definitions } from "./providers";

/** What the loader in users' state calls. This module's name and this function's are permanent. */
export function provider(token: string): ResourceProvider {
  const load = own(definitions, token);
  if (!load)
    throw new SteadyError(`This release of pulumi-steady has no resource ${token}. Install the one that created it.`);
  return hostedProvider(load());
}
