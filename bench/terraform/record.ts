// Makes test/data/adopt/oci.tfstate and oci.launches.json by applying oci.tf on a fresh simulator.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CHECKOUT } from "../../engine/checkout";
import { startOci } from "../../simulators";
import { getTools, Tofu } from "./tofu";

const DATA = join(CHECKOUT, "test", "data", "adopt");

async function main(): Promise<void> {
  const sim = await startOci();
  let tofu: Tofu | undefined;
  try {
    tofu = new Tofu(await getTools(), sim, readFileSync(join(DATA, "oci.tf"), "utf8"));
    await tofu.init();
    await tofu.apply(1);
    const launches = sim.oci.instances().map(({ launchBody }) => launchBody);
    writeFileSync(join(DATA, "oci.tfstate"), tofu.state());
    writeFileSync(join(DATA, "oci.launches.json"), `${JSON.stringify(launches, null, 2)}\n`);
  } finally {
    tofu?.dispose();
    await sim.close();
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
