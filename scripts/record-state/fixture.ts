import { tmpdir } from "node:os";
import { join } from "node:path";
import { lock } from "proper-lockfile";
import { CHECKOUT } from "../../engine/checkout";
import type { OciControls, Simulator, VcdControls, VraControls } from "../../simulators";

/** Holds a folder for each release, with `index.js`, `state.json` and `servers.json`. */
export const FIXTURES = join(CHECKOUT, "test", "data", "state");

/** State holds each server's address, encrypted where it holds a secret, so the ports are fixed from this one up. */
export const FIRST_PORT = 18461;

/** Waits until no other run on this machine uses those ports, and gives the function that frees them. */
export const reservePorts = (): Promise<() => Promise<void>> =>
  lock(join(tmpdir(), `pulumi-steady-ports-${FIRST_PORT}`), {
    realpath: false,
    stale: 60_000,
    retries: { retries: 120, factor: 1 },
  });

export type AnySimulator = Simulator & { vcd?: VcdControls; vra?: VraControls; oci?: OciControls };

export interface Write {
  method: string;
  path: string;
  headers: Record<string, string>;
  body: string;
}

/** What it takes to rebuild one server with no provider. `servers.json` holds one for each system. */
export interface Recording {
  port: number;
  writes: Write[];
  /**
   * The ids that the server drew at random, by name, with those of a deployment's resources or a vApp's networks. No two
   * objects of one server may share a name. AWX and OCI give the same ids on every fresh server.
   */
  ids: Record<string, { id: string; resources?: Record<string, string> }>;
}

export function randomIds({ vcd, vra }: AnySimulator): Recording["ids"] {
  const idsOf = (parts: { name: string; id: string }[]) => Object.fromEntries(parts.map(({ name, id }) => [name, id]));
  const networks = vcd?.vappNetworks() ?? [];
  return Object.fromEntries([
    ...[...(vcd?.vms() ?? []), ...(vcd?.disks() ?? [])].map(({ name, id }) => [name, { id }]),
    ...(vcd?.vapps() ?? []).map(({ name, id }) => [
      name,
      { id, resources: idsOf(networks.filter(({ vappId }) => vappId === id)) },
    ]),
    ...(vra?.deployments() ?? []).map(({ name, id, resources }) => [name, { id, resources: idsOf(resources) }]),
  ]);
}

function restoreIds({ vcd, vra }: AnySimulator, ids: Recording["ids"]): void {
  const restore = (objects: { name: string }[], set: (name: string, recorded: Recording["ids"][string]) => void) => {
    for (const { name } of objects) if (ids[name]) set(name, ids[name]);
  };
  if (vra) restore(vra.deployments(), (name, { id, resources }) => vra.setIds(name, id, resources));
  if (!vcd) return;
  restore(vcd.vms(), (name, { id }) => vcd.editVm(name, { id }));
  restore(vcd.disks(), (name, { id }) => vcd.editDisk(name, (disk) => Object.assign(disk, { id })));
  restore(vcd.vapps(), (name, { id, resources }) =>
    vcd.editVapp(name, (vapp) => {
      vapp.id = id;
      vapp.networks = vapp.networks.map((network) => ({ ...network, attachmentId: resources?.[network.name] }));
    }),
  );
}

/** Sends a release's own requests to a fresh simulator, and gives each object its recorded id. */
export async function replay(sim: AnySimulator, { writes, ids }: Recording): Promise<void> {
  for (const { method, path, headers, body } of writes) {
    const answer = await sim.call(method, path, body || undefined, headers);
    if (answer.status >= 400) throw new Error(`${method} ${path}: ${answer.status} ${JSON.stringify(answer.body)}`);
    sim.settle();
    restoreIds(sim, ids);
  }
}
