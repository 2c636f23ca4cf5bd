import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { type GoProgram, goExecutable } from "./go-build";
import type { Sandbox } from "./sandbox";
import { providerExecutable, type TerraformProvider } from "./terraform-providers";

const PACKAGE = "github.com/pulumi/pulumi-terraform-bridge/v3/dynamic";

/**
 * Pulumi's plugin that runs any Terraform provider; `go.mod` pins its source. It is given the version that its packages
 * have. From the second run on, the engine writes the plugin's version over an explicit provider's, which must not differ.
 */
const BRIDGE: GoProgram = {
  name: "pulumi-resource-terraform-provider",
  module: "bridge",
  package: PACKAGE,
  version: "0.0.0",
  versionVariable: `${PACKAGE}/version.version`,
};

/** The executables of the bridge and of these providers. The first call takes minutes. */
export async function getBridge(
  names: TerraformProvider[],
): Promise<{ bridge: string; providers: Record<string, string> }> {
  const providers: Record<string, string> = {};
  for (const name of names) providers[name] = await providerExecutable(name);
  return { bridge: await goExecutable(BRIDGE), providers };
}

/**
 * Installs the bridge in a sandbox, whose program can then reach these providers through `require("bridged")`; see
 * `bridged.cjs`. A provider's default endpoint is a real cloud, so the caller has to give each a loopback endpoint.
 */
export async function installBridge(sandbox: Sandbox, ...names: TerraformProvider[]): Promise<void> {
  const { bridge, providers } = await getBridge(names);
  const folder = join(String(sandbox.env.PULUMI_HOME), "plugins", `resource-terraform-provider-v${BRIDGE.version}`);
  mkdirSync(folder, { recursive: true });
  symlinkSync(bridge, join(folder, BRIDGE.name));
  sandbox.write("node_modules/bridged/index.js", readFileSync(join(__dirname, "bridged.cjs"), "utf8"));
  for (const [name, executable] of Object.entries(providers)) {
    // The bridge names a package after the provider's file, which therefore must not end in a version.
    symlinkSync(executable, join(sandbox.dir, "node_modules", "bridged", `terraform-provider-${name}`));
  }
  // Whatever its endpoints, AWS's provider would ask the instance metadata address for a login.
  sandbox.env.AWS_EC2_METADATA_DISABLED = "true";
}
