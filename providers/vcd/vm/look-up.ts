import type { LookUpContext } from "../../../kit";
import { urnOf } from "../client/ids";
import { findVdc, policiesOf, unlessMissing, type Vdc, vappsIn, vdcAt } from "../client/lookups";
import type { VmTypes } from "./types";

/** The VDCs, vApps or policies that have a name now. A VDC's is unique in its organization, and a vApp's in its VDC. */
export async function lookUp({ client, args, path, name, current, shared }: LookUpContext<VmTypes>): Promise<string[]> {
  const { vapp } = current.raw;
  const vdc = await vdcAt(client, vapp.vdcHref);
  const listed = <T>(what: string, id: string, list: () => Promise<T>): Promise<T> =>
    shared ? client.lookups.once(["list of", what, id], list) : list();
  const vdcNamed = async (given = vdc.name): Promise<Vdc | undefined> =>
    given === vdc.name
      ? vdc
      : listed("VDCs", `${vdc.org} ${given}`, () => unlessMissing(findVdc(client, vdc.org, given)));

  if (path[0] === "vdc") return [(await vdcNamed(name))?.id ?? []].flat();
  if (path[0] !== "vappName") {
    const policies = await listed("policies", vdc.id, () => policiesOf(client, vdc));
    return policies.flatMap((policy) => (policy.name === name ? [policy.id] : []));
  }
  const scope = (await vdcNamed(args.vdc ?? client.vdc)) ?? vdc;
  if (scope.id === vdc.id && vapp.name === name) return [vapp.id];
  const vapps = vappsIn(await listed("vApps", scope.id, () => client.get(scope.href)));
  return vapps.flatMap((other) => (other.name === name ? [urnOf("vapp", other.href ?? "")] : []));
}
