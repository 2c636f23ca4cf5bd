import type { Command } from "commander";

export function addAdopt(program: Command): void {
  program
    .command("adopt")
    .description("write a program that imports what another provider manages, and say how to make that one let go")
    .argument("<state>", "a Terraform state file, or the output of `pulumi stack export`")
    .option("--out <FILE>", "where to write the program", "index.ts")
    .option("--force", "overwrite that file if it exists")
    .action((state, options) => (require("./run") as typeof import("./run")).adopt(state, options));
}
