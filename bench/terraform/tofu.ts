import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import type { Simulator } from "../../simulators";

/** Names a conda prefix that holds OpenTofu and Oracle's provider. */
export const PREFIX_VARIABLE = "PULUMI_STEADY_TOFU_PREFIX";

const PROVIDER = "registry.terraform.io/hashicorp/oci";
const CLIENTS = ["ComputeClient", "VirtualNetworkClient", "BlockstorageClient"];

export const PREAMBLE = `terraform {
  required_providers {
    oci = { source = "${PROVIDER}" }
  }
}
`;

export interface Plan {
  /** 0 for an empty plan, 2 for one with changes. */
  code: number;
  /** For each resource that would change, the attributes that are "known after apply". */
  changes: { address: string; unknown: string[] }[];
}

interface PlannedChange {
  address: string;
  change: { actions: string[]; after_unknown: Record<string, unknown> };
}

export function findPrefix(): string {
  const prefix = process.env[PREFIX_VARIABLE];
  if (prefix && ["bin/tofu", `plugins/${PROVIDER}`].every((path) => existsSync(join(prefix, path)))) {
    return resolve(prefix);
  }
  throw new Error(
    `${PREFIX_VARIABLE} must name a folder made with: micromamba create -p FOLDER -c conda-forge opentofu terraform-provider-oci`,
  );
}

/** A throw-away OpenTofu project on an OCI simulator without TLS. It sees nothing of the user's environment. */
export class Tofu {
  /** The process of the latest command. */
  pid: number | undefined;
  private readonly prefix = findPrefix();
  private readonly dir = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
  private readonly env: Record<string, string | undefined>;

  constructor({ url, env }: Simulator, configuration: string) {
    const mirror = JSON.stringify(join(this.prefix, "plugins"));
    const settings = join(this.dir, "tofurc");
    writeFileSync(settings, `provider_installation {\n  filesystem_mirror {\n    path = ${mirror}\n  }\n}\n`);
    writeFileSync(join(this.dir, "main.tf"), configuration);
    this.env = {
      HOME: this.dir,
      TF_CLI_CONFIG_FILE: settings,
      TF_IN_AUTOMATION: "1",
      TF_INPUT: "0",
      TF_VAR_tenancy_ocid: env.OCI_CLI_TENANCY,
      TF_VAR_user_ocid: env.OCI_CLI_USER,
      TF_VAR_fingerprint: env.OCI_CLI_FINGERPRINT,
      TF_VAR_private_key_path: env.OCI_CLI_KEY_FILE,
      TF_VAR_region: env.OCI_CLI_REGION,
      CLIENT_HOST_OVERRIDES: CLIENTS.map((client) => `oci_core.${client}=${url}`).join(";"),
      // The work request client follows the region and has no override. As its proxy, the simulator hangs up on it.
      HTTPS_PROXY: url,
    };
  }

  async init(): Promise<void> {
    await this.run(["init"]);
  }

  /** With a parallelism of 1, launches reach the server one after another. */
  async apply(parallelism = 10): Promise<void> {
    await this.run(["apply", "-auto-approve", `-parallelism=${parallelism}`]);
  }

  /** Refreshes and plans, as a pipeline's drift check does, and returns the exit code. */
  async check(): Promise<number> {
    return (await this.run(["plan", "-detailed-exitcode", "-out=plan"], [0, 2])).code;
  }

  async plan(): Promise<Plan> {
    const code = await this.check();
    const planned: PlannedChange[] = JSON.parse((await this.run(["show", "-json", "plan"])).stdout).resource_changes;
    const changes = planned
      .filter(({ change }) => !change.actions.includes("no-op"))
      .map(({ address, change: { after_unknown } }) => ({
        address,
        unknown: Object.keys(after_unknown).filter((name) => after_unknown[name] === true),
      }));
    return { code, changes };
  }

  async destroy(): Promise<void> {
    await this.run(["destroy", "-auto-approve"]);
  }

  state(): string {
    return readFileSync(join(this.dir, "terraform.tfstate"), "utf8");
  }

  dispose(): void {
    rmSync(this.dir, { recursive: true, force: true });
  }

  private async run([command = "", ...args]: string[], expected = [0]): Promise<{ code: number; stdout: string }> {
    const child = spawn(join(this.prefix, "bin", "tofu"), [command, "-no-color", ...args], {
      cwd: this.dir,
      env: this.env,
      stdio: ["ignore", "pipe", "pipe"],
    });
    this.pid = child.pid;
    const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
    if (!expected.includes(code)) throw new Error(`tofu ${command} exited with ${code}:\n${stdout}${stderr}`);
    return { code, stdout };
  }
}
