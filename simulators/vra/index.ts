import { type Simulator, type SimulatorDefinition, type SimulatorOptions, startSimulator } from "../harness";
import { seedVra } from "../seeds/vra";
import { FIRST_REFRESH_TOKEN, ORGANIZATION } from "./accounts";
import { makeApp } from "./api/app";
import type { VraControls } from "./control-types";
import { makeControls } from "./controls";
import { DIALECTS, type VraDialect } from "./dialects";
import { invalid } from "./errors";
import { freshServer } from "./seed";

export { USER as VRA_USER } from "./accounts";
export type * from "./control-types";
export { VRA_IDS } from "./seed";
export type { VraDialect };
export type VraSimulator = Simulator & { vra: VraControls };

export const vraSimulator: SimulatorDefinition<{ vra: VraControls }, VraDialect> = {
  system: "vra",
  dialects: DIALECTS,
  seed: seedVra,
  create({ url, dialects, scheduler, caFile }) {
    let server = freshServer(scheduler, dialects);
    return {
      fetch: makeApp(() => server).fetch,
      apiBase: "/deployment/api/",
      env: {
        VRA_URL: url,
        VRA_REFRESH_TOKEN: FIRST_REFRESH_TOKEN,
        ...(caFile && { VRA_CA_BUNDLE: caFile }),
        ...(server.isVcfa && { VCFA_ORGANIZATION: ORGANIZATION }),
      },
      controls: { vra: makeControls(() => server) },
      reset: () => {
        server = freshServer(scheduler, dialects);
      },
      expireLogin: () => server.accounts.expire(),
      badRequest: (message) => invalid(message).toResponse(),
    };
  },
};

/** Starts a simulated Aria Automation 8, or VCF Automation 9 in the vcfa dialect, on 127.0.0.1. */
export function startVra(options?: SimulatorOptions): Promise<VraSimulator> {
  return startSimulator(vraSimulator, options);
}
