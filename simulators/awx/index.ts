import { type Simulator, type SimulatorDefinition, type SimulatorOptions, startSimulator } from "../harness";
import { seedAwx } from "../seeds/awx";
import { ADMIN, AUTOMATION, FIRST_TOKEN } from "./accounts";
import { makeApp, rootsOf } from "./api/app";
import { type AwxControls, makeControls } from "./controls";
import { type AwxDialect, DIALECTS } from "./dialects";
import { freshServer } from "./seed";

export type { AwxGrant } from "./roles";
export type { Repository as AwxRepository } from "./server";
export type { SyncedHost, SyncResult } from "./sync";
export type { AwxControls, AwxDialect };
export type AwxSimulator = Simulator & { awx: AwxControls };

export const awxSimulator: SimulatorDefinition<{ awx: AwxControls }, AwxDialect> = {
  system: "awx",
  dialects: DIALECTS,
  seed: seedAwx,
  create({ url, dialects, scheduler, caFile }) {
    let server = freshServer(scheduler, dialects);
    const { username, password } = dialects.has("least-rights") ? AUTOMATION : ADMIN;
    const login: Record<string, string> = dialects.has("token-only")
      ? { CONTROLLER_OAUTH_TOKEN: FIRST_TOKEN }
      : { CONTROLLER_USERNAME: username, CONTROLLER_PASSWORD: password };
    return {
      fetch: makeApp(() => server).fetch,
      apiBase: `${rootsOf(dialects)[0]}v2/`,
      env: { CONTROLLER_HOST: url, ...login, ...(caFile && { CONTROLLER_CA_BUNDLE: caFile }) },
      controls: { awx: makeControls(() => server) },
      reset: () => {
        server = freshServer(scheduler, dialects);
      },
      expireLogin: () => server.accounts.expire(),
      badRequest: (detail) => Response.json({ detail }, { status: 400 }),
    };
  },
};

/** Starts a simulated AWX 24.6 on 127.0.0.1. */
export function startAwx(options?: SimulatorOptions): Promise<AwxSimulator> {
  return startSimulator(awxSimulator, options);
}
