import { startAwx, startOci, startVcd, startVra } from "../../testing";
import { KINDS, keyOf, type Live } from "./kinds";
import { furnishAwx } from "./kinds/awx";
import { furnishJobs } from "./kinds/awx-jobs";
import { furnishVra } from "./kinds/deployment";
import { furnishOci, listDisks } from "./kinds/instance";
import { type Simulators, SYSTEMS } from "./systems";

/** By key, every object that the simulators hold. */
export type Store = Map<string, Live>;

/** One simulator for each system, on loopback. Cloud Avenue's class uses the Cloud Director. */
export class Servers {
  private constructor(
    readonly awx: Simulators["awx"],
    readonly vcd: Simulators["vcd"],
    readonly vra: Simulators["vra"],
    readonly oci: Simulators["oci"],
  ) {}

  /** With `manual`, background work waits for `settle`, which the real CLI never calls. */
  static async start(manual = true): Promise<Servers> {
    const options = { manual };
    return new Servers(
      await startAwx(options),
      await startVcd(options),
      await startVra(options),
      await startOci(options),
    );
  }

  get all() {
    return SYSTEMS.map((system) => this[system]);
  }

  get env(): Record<string, string> {
    const { VCD_ORG, VCD_VDC, VCD_USER, VCD_PASSWORD } = this.vcd.env;
    return Object.assign({}, ...this.all.map(({ env }) => env), {
      CLOUDAVENUE_URL: this.vcd.url,
      CLOUDAVENUE_ORG: VCD_ORG,
      CLOUDAVENUE_VDC: VCD_VDC,
      CLOUDAVENUE_USERNAME: VCD_USER,
      CLOUDAVENUE_PASSWORD: VCD_PASSWORD,
    });
  }

  /** The arguments of an explicit provider for the same servers. */
  get providers() {
    const { awx, vcd, vra, oci } = this;
    return {
      awx: { host: awx.url },
      vcd: { url: vcd.url },
      cloudavenue: { url: vcd.url },
      vra: { url: vra.url },
      oci: { endpoint: oci.url },
    };
  }

  async reset(): Promise<void> {
    for (const sim of this.all) sim.reset();
    await furnishAwx(this.awx);
    await furnishJobs(this.awx);
    furnishVra(this.vra);
    furnishOci(this.oci);
  }

  settle(): void {
    for (const sim of this.all) sim.settle();
  }

  clearFaults(): void {
    for (const sim of this.all) sim.clearFaults();
    for (const controls of [this.vcd.vcd, this.vra.vra, this.oci.oci]) controls.clearFailures();
  }

  /** Finishes background work, and copies what the servers then hold. */
  look(): Store {
    this.settle();
    const objects = [...Object.values(KINDS).flatMap((kind) => kind.list(this)), ...listDisks(this)];
    return new Map(objects.map((live) => [keyOf(live), live]));
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((sim) => sim.close()));
  }
}
