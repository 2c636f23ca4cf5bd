import type { ValueMap } from "../../../core/values/value";
import type { Deployment } from "./deployment";
import { ORGANIZATION, PROJECT, type Resource, STACK } from "./resource";

/** What `readStackResourceOutputs` says of a checkpoint. It has neither ids nor the old halves of replacements. */
export function resourceOutputs(checkpoint: readonly Resource[]): ValueMap {
  const current = checkpoint.filter((resource) => !resource.delete);
  return Object.fromEntries(current.map(({ urn, type, outputs }) => [urn, { type, outputs }]));
}

/** The functions of the package `pulumi`. Calling one registers that package's default provider. */
export async function invoke(deployment: Deployment, token: string, args: ValueMap): Promise<ValueMap> {
  const { command, applied } = deployment;
  if (token.startsWith("pulumi:")) await deployment.defaultProvider("pulumi");

  if (token === "pulumi:pulumi:getResource") {
    const resource = applied.get(String(args.urn));
    if (!resource) throw new Error(`unknown resource ${args.urn}`);
    return { urn: resource.urn, id: resource.id, provider: resource.provider ?? "", state: resource.outputs };
  }
  if (token !== "pulumi:pulumi:readStackResourceOutputs") throw new Error(`unrecognized function name: '${token}'`);

  const name = String(args.stackName);
  if (![STACK, `${ORGANIZATION}/${PROJECT}/${STACK}`].includes(name)) throw new Error(`unknown stack "${name}"`);
  const checkpoint = command.checkpoint();
  if (checkpoint) return { name, outputs: resourceOutputs(checkpoint) };
  const crash = new Error("panic: the CLI crashes on readStackResourceOutputs before the stack's first checkpoint.");
  if (!command.isOver()) command.report(crash);
  command.cancel();
  throw crash;
}
