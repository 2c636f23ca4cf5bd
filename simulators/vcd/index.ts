import { type Simulator, type SimulatorDefinition, type SimulatorOptions, startSimulator } from "../harness";
import { seedVcd } from "../seeds/vcd";
import { TENANT } from "./accounts";
import { makeApp } from "./api/app";
import { errorReply } from "./api/exchange";
import { makeControls, type VcdControls } from "./controls";
import { DIALECTS, type VcdDialect } from "./dialects";
import { badRequest } from "./errors";
import { freshServer } from "./seed";
import { VDC_NAME } from "./server";

export type { VmView } from "./controls";
export { VCD_IDS } from "./ids";
export type { Right, Role } from "./rights";
export type { Operation, TaskFailure } from "./tasks";
export type { VcdControls, VcdDialect };
export type VcdSimulator = Simulator & { vcd: VcdControls };

/** What sets one installation of Cloud Director apart from another. */
interface Installation {
  system: string;
  org: string;
  /** What holds unless the other one is asked for. */
  customization: "store-customization" | "ignore-customization";
  /** A catalog that another org shares. */
  sharedCatalog?: string;
  /** The vendor's variables, without the system's prefix. */
  variables(login: Record<"url" | "org" | "vdc" | "user" | "password", string>): Record<string, string>;
}

export function defineCloudDirector(site: Installation): SimulatorDefinition<{ vcd: VcdControls }, VcdDialect> {
  return {
    system: site.system,
    dialects: DIALECTS,
    seed: (section, { vcd }, env) => seedVcd(section, vcd, env, site.system.toUpperCase()),
    create({ url, dialects: asked, scheduler, caFile }) {
      const dialects = new Set(asked);
      if (asked.has("store-customization") && asked.has("ignore-customization")) {
        throw new Error("choose one of the dialects store-customization and ignore-customization");
      }
      if (!asked.has("store-customization") && !asked.has("ignore-customization")) dialects.add(site.customization);
      const settings = { url, org: site.org, dialects, scheduler };
      let server = freshServer(settings, site.sharedCatalog);
      const login = { url, org: site.org, vdc: VDC_NAME, user: TENANT.name, password: TENANT.password };
      const variables = Object.entries({ ...site.variables(login), ...(caFile && { CA_BUNDLE: caFile }) });
      return {
        fetch: makeApp(() => server).fetch,
        apiBase: "/api/",
        env: Object.fromEntries(variables.map(([name, value]) => [`${site.system.toUpperCase()}_${name}`, value])),
        controls: { vcd: makeControls(() => server) },
        reset: () => {
          server = freshServer(settings, site.sharedCatalog);
        },
        expireLogin: () => server.accounts.expire(),
        badRequest: (message) => errorReply(badRequest(message), "xml"),
      };
    },
  };
}

export const vcdSimulator = defineCloudDirector({
  system: "vcd",
  org: "acme",
  customization: "store-customization",
  variables: ({ url, org, vdc, user, password }) => ({
    URL: `${url}/api`,
    ORG: org,
    VDC: vdc,
    USER: user,
    PASSWORD: password,
  }),
});

/** Starts a simulated Cloud Director 10.6 on 127.0.0.1. */
export function startVcd(options?: SimulatorOptions): Promise<VcdSimulator> {
  return startSimulator(vcdSimulator, options);
}
