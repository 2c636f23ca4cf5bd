import type { Command } from "commander";

export function addAdopt(program: Command): void {
  program
    .command("adopt")
    .description("write a program that imports what another provider manages, or what a server holds")
    .argument("[state]", "a Terraform state file, or the output of `pulumi stack export`")
    .option("--from <SYSTEM>", "read a live server in place of a state: awx, vcd, cloudavenue, vra or oci")
    .option("--organization <NAME>", "awx: only this organization; vcd: the VDC's organization")
    .option("--inventory <NAME>", "awx: only this inventory, with its hosts, groups and sources")
    .option("--vdc <NAME>", "vcd, cloudavenue: the VDC to read (default: the connection's)")
    .option("--vapp <NAME>", "vcd, cloudavenue: only this vApp, with its networks and VMs")
    .option("--project <NAME>", "vra: only this project's deployments")
    .option("--compartment <ID>", "oci: the compartment to read")
    .option("-s, --stack <NAME>", "the stack whose config has the connection's settings (default: the selected one)")
    .option("--out <FILE>", "where to write the program", "index.ts")
    .option("--force", "overwrite that file if it exists")
    .action((state, options) => (require("./run") as typeof import("./run")).adopt(state, options));
}
