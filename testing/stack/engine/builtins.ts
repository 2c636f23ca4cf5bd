import type { ValueMap } from "../../../core/values/value";
import type { Deployment } from "./deployment";
import { ORGANIZATION, PROJECT, STACK } from "./resource";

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
  return { name, outputs: command.resourceOutputs() };
}
