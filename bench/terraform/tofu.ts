import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { condaPackage } from "../../engine/conda";
import { mirroredAs, ociProviderEnvironment, providerMirror } from "../../engine/terraform-providers";
import type { Simulator } from "../../simulators";

const PROVIDER = mirroredAs("oci");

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

export interface Tools {
  tofu: string;
  mirror: string;
}

/** OpenTofu and Oracle's provider, installed from conda-forge on first use. */
export async function getTools(): Promise<Tools> {
  return { tofu: join(await condaPackage("opentofu", "1.11.5"), "bin", "tofu"), mirror: await providerMirror("oci") };
}

/** A throw-away OpenTofu project on an OCI simulator without TLS. It sees nothing of the user's environment. */
export class Tofu {
  /** The process of the latest command. */
  pid: number | undefined;
  private readonly dir = mkdtempSync(join(tmpdir(), "pulumi-steady-"));
  private readonly env: Record<string, string | undefined>;

  constructor(
    private readonly tools: Tools,
    simulator: Simulator,
    configuration: string,
  ) {
    const mirror = JSON.stringify(tools.mirror);
    const settings = join(this.dir, "tofurc");
    writeFileSync(settings, `provider_installation {\n  filesystem_mirror {\n    path = ${mirror}\n  }\n}\n`);
    writeFileSync(join(this.dir, "main.tf"), configuration);
    this.env = {
      HOME: this.dir,
      TF_CLI_CONFIG_FILE: settings,
      TF_IN_AUTOMATION: "1",
      TF_INPUT: "0",
      ...ociProviderEnvironment(simulator),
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
    const child = spawn(this.tools.tofu, [command, "-no-color", ...args], {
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
