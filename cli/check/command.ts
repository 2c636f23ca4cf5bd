import { type Command, Option } from "commander";

/** The arguments and options that `check` and `up` share. */
export function withStackOptions(command: Command): Command {
  return command
    .usage("[options] [-- pulumi arguments]")
    .argument("[pulumi-argument...]", "after --: arguments that narrow the run, such as --target URN")
    .option("-s, --stack <NAME>", "the stack (default: the selected one)")
    .option("-C, --cwd <DIR>", "the project's folder, from which the other paths start")
    .option("--policy-pack <PATH>", "the policy pack (default: this package's)")
    .option("--no-policy-pack", "run no policy pack")
    .option("--policy-pack-config <FILE>", "the pack's levels and waivers, as JSON")
    .option("--allow-respellings", "do not count an update that is only a respelling")
    .addOption(new Option("--json", "print the report as JSON").conflicts("markdown"))
    .option("--markdown", "print the report as Markdown, for a pull request");
}

export function addCheck(program: Command): void {
  withStackOptions(program.command("check"))
    .description("run a refreshing preview with the policy pack, and say which changes are real; writes nothing")
    .addHelpText("after", "\nExit codes: 0 nothing to do, 2 changes, 3 mandatory findings, 1 an error.")
    .action((extra, options) => (require("./run") as typeof import("./run")).check(extra, options));
}
