import type { VcdClient, Write } from "../client/client";
import { Entity } from "../client/entity";
import { vappPath } from "../client/ids";
import type { Right } from "../client/rights";
import { element, leaf } from "../client/xml";
import { isUndeployed } from "../vm/machine";

const rightsFor = (path: string): Right[] => [
  path === "" ? "delete" : /power|deploy/.test(path) ? "power" : "editVapp",
];

export const vappEntity = (client: VcdClient, id: string): Entity => new Entity(client, vappPath(id), id, rightsFor);

/**
 * Stops every VM of the vApp, and the vApp itself, which stays deployed when its VMs are stopped one by one.
 * @param check runs before each attempt
 */
export function undeploy(vapp: Entity, isAbrupt: boolean, check?: () => Promise<void>): Promise<void> {
  const body: Write["body"] = async () => {
    await check?.();
    return element("UndeployVAppParams", {}, [leaf("UndeployPowerAction", isAbrupt ? "powerOff" : "shutdown")]);
  };
  return vapp.reach(isUndeployed, vapp.write("POST", "/action/undeploy", "undeployVAppParams", body));
}
