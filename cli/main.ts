#!/usr/bin/env node
import { Command, InvalidArgumentError } from "commander";
import { addAdopt } from "./adopt/command";
import { addCheck } from "./check/command";
import { addUp } from "./up/command";

function wholeNumberUpTo(limit: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) <= limit) return Number(text);
    throw new InvalidArgumentError(`Use a whole number from 0 to ${limit}.`);
  };
}

const oneLine = (message: string): string => `${message.trim().replaceAll("\n", " ")}\n`;

// Each command's code is loaded when it runs, so that none pays for another's libraries.
const program = new Command("pulumi-steady")
  .description("Tools for Pulumi resources that change when something has changed, and at no other time")
  .configureOutput({ outputError: (message, write) => write(oneLine(message)) });

program
  .command("simulate")
  .description("run local stand-ins for real servers, and print the variables that point clients at them")
  .argument("<system...>", "the systems to simulate, such as awx")
  .option("--port <N>", "the first system's port; the others follow it (default: free ports)", wholeNumberUpTo(65535))
  .option("--latency <MS>", "delay every request by this many milliseconds", wholeNumberUpTo(3_600_000))
  .option(
    "--dialect <NAME>",
    "behave as another kind of server; join several with commas",
    (name, earlier: string[] = []) => [...earlier, name],
  )
  .option("--seed <FILE>", "add the objects that this YAML or JSON file lists, such as your own names")
  .option("--tls", "serve HTTPS, with a certificate made at start")
  .action((systems, options) =>
    (require("./commands/simulate") as typeof import("./commands/simulate")).simulate(systems, options),
  );

addCheck(program);
addUp(program);
addAdopt(program);

program.parseAsync().catch((error: unknown) => {
  process.stderr.write(oneLine(`error: ${error instanceof Error ? error.message : error}`));
  process.exitCode = 1;
});
