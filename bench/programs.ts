// The program of each contender that runs under Pulumi. Each declares one resource for every item of `args.json`.
import { installBridge } from "../engine/bridge";
import type { Sandbox } from "../engine/sandbox";
import { ociProviderEnvironment } from "../engine/terraform-providers";
import type { Simulator } from "../simulators";
import type { Contender } from "./stack";
import type { System, Vendor } from "./systems";

/** Besides the contenders: the plain provider under `wrapProvider`, and one that stores each name in lower case. */
export type Program = Contender | "wrapped" | "respelling";

const PLAIN = "bench/baselines/plain-awx.cjs";

/** The module with the resource class, and then those that it requires. */
const BASELINES: Partial<Record<Program, string[]>> = {
  floor: ["bench/baselines/floor.cjs"],
  plain: [PLAIN],
  wrapped: ["bench/baselines/wrapped-awx.cjs", PLAIN],
  respelling: ["bench/baselines/respelling.cjs"],
};

async function bridgedClass(sandbox: Sandbox, simulator: Simulator, { provider, resource }: Vendor): Promise<string> {
  await installBridge(sandbox, provider);
  // VMware's provider reads the simulator's address from the same variables as this library.
  if (provider === "oci") {
    Object.assign(sandbox.env, ociProviderEnvironment(simulator));
    await sandbox.runOk(["config", "set", "oci:disableAutoRetries", "true"]);
  }
  return `require("bridged")("${provider}").resource("${resource}")`;
}

/** Installs what the contender needs, and gives the expression for its resource class. */
async function classOf(contender: Program, system: System, sandbox: Sandbox, simulator: Simulator): Promise<string> {
  if (contender === "bridged" && system.vendor) return bridgedClass(sandbox, simulator, system.vendor);
  const files = BASELINES[contender];
  if (!files) return `require("pulumi-steady").${system.resource}`;
  // Copied, so that the serializer sees the plain provider as the project's own code.
  for (const file of files) sandbox.copy(file);
  const module = `./${files[0]}`;
  if (contender === "wrapped")
    sandbox.write("package.json", JSON.stringify({ "pulumi-steady": { definitions: [module] } }));
  return `require("${module}").Resource`;
}

export async function writeProgram(
  contender: Program,
  system: System,
  sandbox: Sandbox,
  simulator: Simulator,
): Promise<void> {
  sandbox.write(
    "index.js",
    `const Resource = ${await classOf(contender, system, sandbox, simulator)};
     require("./args.json").forEach((args, index) => new Resource("resource-" + index, args));`,
  );
}
