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

/** The stack that holds this resource. Nothing tells a provider its name, and no other stack's secrets are decrypted. */
export async function exportStackOf({ id, key }: State): Promise<StoredResources> {
  const rank = ({ updateInProgress, current }: Listed): number => (updateInProgress ? 0 : 2) + (current ? 0 : 1);
  const stacks = await pulumiStack<Listed[]>("ls", "--json");
  // The key is among the inputs in clear, except just after a refresh has found a new output.
  const isIt = (one: Exported): boolean => one.id === id && (decodeInputRecord(one.inputs ?? {}).key ?? key) === key;
  for (const { name } of stacks.sort((a, b) => rank(a) - rank(b))) {
    if (stacks.length > 1 && !(await resourcesOf(name).catch(() => [])).some(isIt)) continue;
    const resources = await resourcesOf(name, "--show-secrets");
    if (!resources.some((one) => isIt(one) && decodeInputRecord(one.inputs ?? {}).key === key)) continue;
    const current = resources.filter((one) => !one.delete);
    return Object.fromEntries(current.map(({ urn, type, outputs = {} }) => [urn, { type, outputs }]));
  }
  throw new SteadyError("`pulumi stack ls` does not list this stack.");
}
