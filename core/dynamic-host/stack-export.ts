// The engine shows a provider no pending operations, and no stack at all unless a program runs. So the CLI is asked.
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

interface Deployment {
  readonly resources?: readonly Exported[];
  readonly pending_operations?: readonly { readonly type: string; readonly resource: Exported }[];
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

async function deploymentOf(name: string, ...flags: string[]): Promise<Deployment> {
  return (await pulumiStack<{ deployment?: Deployment }>("export", `--stack=${name}`, ...flags)).deployment ?? {};
}

/** The project's stacks, likeliest first. An inline program has no project folder, and any stack may be its own. */
async function candidates(): Promise<string[]> {
  const all = await pulumiStack<Listed[]>("ls", "--json").catch(() => pulumiStack<Listed[]>("ls", "--json", "--all"));
  const running = all.filter(({ updateInProgress }) => updateInProgress);
  const stacks = running.length > 0 ? running : all;
  return stacks.sort((a, b) => Number(!!b.current) - Number(!!a.current)).map(({ name }) => name);
}

const keyOf = ({ inputs = {} }: Exported): string | undefined => decodeInputRecord(inputs).key;

const keysOf = (id: string, { resources = [] }: Deployment): (string | undefined)[] =>
  resources.filter((one) => one.id === id).map(keyOf);

/** The key is among the inputs in clear, except just after a refresh has found a new output. */
const mayHold = (deployment: Deployment, { id, key }: State): boolean =>
  keysOf(id, deployment).some((found) => found === key || found === undefined);

const encrypted = (name: string): Promise<Deployment> => deploymentOf(name).catch(() => ({}));

/** The stack that holds this resource. Nothing tells a provider its name, and no other stack's secrets are decrypted. */
export async function exportStackOf(state: State): Promise<StoredResources> {
  const names = await candidates();
  for (const name of names) {
    if (names.length > 1 && !mayHold(await encrypted(name), state)) continue;
    const deployment = await deploymentOf(name, "--show-secrets");
    if (!keysOf(state.id, deployment).includes(state.key)) continue;
    const current = deployment.resources?.filter((one) => !one.delete) ?? [];
    return Object.fromEntries(current.map(({ urn, type, outputs = {} }) => [urn, { type, outputs }]));
  }
  throw new SteadyError("`pulumi stack ls` does not list this stack.");
}

/** An alias may have given the interrupted update another URN, so the key counts too. */
function idsInUpdate({ resources = [], pending_operations = [] }: Deployment): string[] {
  const namesOf = (one: Exported): string[] => [one.urn, keyOf(one) ?? one.urn];
  const pending = new Set(
    pending_operations.flatMap(({ type, resource }) => (type === "updating" ? namesOf(resource) : [])),
  );
  return resources.flatMap((one) => (namesOf(one).some((name) => pending.has(name)) && one.id) || []);
}

/** The ids of the objects whose update never ended, in the stack that holds this resource. */
export async function interruptedUpdatesBeside(state: State): Promise<string[]> {
  const ids: string[] = [];
  for (const name of await candidates()) {
    const deployment = await encrypted(name);
    if (mayHold(deployment, state)) ids.push(...idsInUpdate(deployment));
    if (keysOf(state.id, deployment).includes(state.key)) break;
  }
  return ids;
}
