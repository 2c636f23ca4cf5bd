import type { Command } from "commander";
import { withStackOptions } from "../check/command";

export function addUp(program: Command): void {
  withStackOptions(program.command("up"))
    .description("run pulumi up --refresh with the policy pack, and record what did not settle in steady.lock.json")
    .option("-y, --yes", "apply without asking")
    .addHelpText("after", "\nExit codes: 0 settled, 2 applied but not settled, 3 mandatory findings, 1 an error.")
    .action((extra, options) => (require("./run") as typeof import("./run")).up(extra, options));
}
