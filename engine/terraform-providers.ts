import { join } from "node:path";
import type { Simulator } from "../simulators";
import { condaPackage } from "./conda";
import type { Environment } from "./environment";
import { goExecutable } from "./go-build";

/** conda-forge lays a provider out as Terraform's file system mirrors do, under this address. */
export const mirroredAs = (name: string): string => `registry.terraform.io/hashicorp/${name}`;

const CONDA_VERSIONS = { aws: "6.46.0", oci: "8.3.0", vault: "5.9.0" };

export type TerraformProvider = keyof typeof CONDA_VERSIONS | "vcd";

/** A folder that serves as a file system mirror for the provider. */
export async function providerMirror(name: keyof typeof CONDA_VERSIONS): Promise<string> {
  return join(await condaPackage(`terraform-provider-${name}`, CONDA_VERSIONS[name]), "plugins");
}

/** The path of a Terraform provider's executable, which is built or installed on first use. */
export async function providerExecutable(name: TerraformProvider): Promise<string> {
  if (name === "vcd") {
    return goExecutable({
      name: "terraform-provider-vcd",
      module: "terraform-provider-vcd",
      package: "github.com/vmware/terraform-provider-vcd/v3",
      version: "3.14.1",
      versionVariable: "github.com/vmware/terraform-provider-vcd/v3/vcd.BuildVersion",
    });
  }
  const version = CONDA_VERSIONS[name];
  const platform = `${process.platform}_${process.arch === "x64" ? "amd64" : process.arch}`;
  return join(
    await providerMirror(name),
    mirroredAs(name),
    version,
    platform,
    `terraform-provider-${name}_v${version}`,
  );
}

/** The variables that give Oracle's provider an OCI simulator's login, and keep its every request on that simulator. */
export function ociProviderEnvironment({ url, env }: Simulator): Environment {
  const clients = ["ComputeClient", "VirtualNetworkClient", "BlockstorageClient"];
  return {
    TF_VAR_tenancy_ocid: env.OCI_CLI_TENANCY,
    TF_VAR_user_ocid: env.OCI_CLI_USER,
    TF_VAR_fingerprint: env.OCI_CLI_FINGERPRINT,
    TF_VAR_private_key_path: env.OCI_CLI_KEY_FILE,
    TF_VAR_region: env.OCI_CLI_REGION,
    CLIENT_HOST_OVERRIDES: clients.map((client) => `oci_core.${client}=${url}`).join(";"),
    // The work request client has no override. Its name is put under localhost, and as its proxy the simulator hangs up.
    domain_name_override: "localhost",
    HTTPS_PROXY: url,
    NO_PROXY: "127.0.0.1",
  };
}
