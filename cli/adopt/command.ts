import type { Command } from "commander";

export function addAdopt(_program: Command): void {}
