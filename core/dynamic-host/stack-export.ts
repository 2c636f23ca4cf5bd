// `destroy` runs no program, and the engine shows the stack to no provider without one. So the CLI is asked.
import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { SteadyError } from "../errors";
import type { State } from "../lifecycle/state";
import type { ValueMap } from "../values/value";
import { decodeInputRecord } from "./codec";
import type { StoredResources } from "./stack";
import { isSecretMark } from "./wire";

interface Listed {
  readonly name: string;
  readonly current?: boolean;
  readonly updateInProgress?: boolean;
}

interface Exported {
  readonly urn: string;
  readonly type: string;
  readonly id?: string;
  readonly delete?: boolean;
  readonly inputs?: ValueMap;
  readonly outputs?: ValueMap;
}

/** The export holds each secret as JSON text. */
function inClear(_key: string, value: unknown): unknown {
  const { plaintext } = (isSecretMark(value) ? value : {}) as { plaintext?: string };
  return plaintext === undefined ? value : JSON.parse(plaintext, inClear);
}

async function pulumiStack<T>(...args: string[]): Promise<T> {
  const options = { env: { ...process.env, PULUMI_SKIP_UPDATE_CHECK: "true" }, maxBuffer: Number.POSITIVE_INFINITY };
  const { stdout } = await promisify(execFile)("pulumi", ["stack", ...args, "--non-interactive"], options).catch(
    ({ stderr, message }) => {
      throw new SteadyError(`\`pulumi stack ${args[0]}\` failed: ${String(stderr || message).trim()}`);
    },
  );
  return JSON.parse(stdout, inClear);
}

async function resourcesOf(name: string, ...flags: string[]): Promise<Exported[]> {
  const exported = await pulumiStack<{ deployment?: { resources?: Exported[] } }>(
    "export",
    `--stack=${name}`,
    ...flags,
  );
  return exported.deployment?.resources ?? [];
}

/** The project's stacks, likeliest first. An inline program has no project folder, and any stack may be its own. */
async function candidates(): Promise<string[]> {
  const all = await pulumiStack<Listed[]>("ls", "--json").catch(() => pulumiStack<Listed[]>("ls", "--json", "--all"));
  const running = all.filter(({ updateInProgress }) => updateInProgress);
  const stacks = running.length > 0 ? running : all;
  return stacks.sort((a, b) => Number(!!b.current) - Number(!!a.current)).map(({ name }) => name);
}

/** The stack that holds this resource. Nothing tells a provider its name, and no other stack's secrets are decrypted. */
export async function exportStackOf({ id, key }: State): Promise<StoredResources> {
  const keysIn = (resources: readonly Exported[]): (string | undefined)[] =>
    resources.filter((one) => one.id === id).map(({ inputs = {} }) => decodeInputRecord(inputs).key);
  const names = await candidates();
  for (const name of names) {
    // The key is among the inputs in clear, except just after a refresh has found a new output.
    const keys = names.length === 1 ? [key] : keysIn(await resourcesOf(name).catch(() => []));
    if (!keys.includes(key) && !keys.includes(undefined)) continue;
    const resources = await resourcesOf(name, "--show-secrets");
    if (!keysIn(resources).includes(key)) continue;
    const current = resources.filter((one) => !one.delete);
    return Object.fromEntries(current.map(({ urn, type, outputs = {} }) => [urn, { type, outputs }]));
  }
  throw new SteadyError("`pulumi stack ls` does not list this stack.");
}
