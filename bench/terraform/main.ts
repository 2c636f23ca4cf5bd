import { createSandbox } from "../../engine/sandbox";
import { OCI_IDS, type OciSimulator, startOci } from "../../simulators";
import { configuration, type Fleet, program } from "./fleet";
import { getTools, Tofu } from "./tofu";

const COUNT = 17;
const SERVERS = [
  { name: "public", dialect: [], shape: OCI_IDS.flexShape },
  { name: "appliance", dialect: ["appliance"], shape: OCI_IDS.applianceFlexShape },
];

/** What a drift check says straight after an apply. */
interface Outcome {
  changed: number;
  code: number | null;
  requests: number;
  unknown: string[];
}

async function terraform(sim: OciSimulator, fleet: Fleet): Promise<Outcome> {
  const tofu = new Tofu(await getTools(), sim, configuration(sim, fleet));
  try {
    await tofu.init();
    await tofu.apply();
    // A second apply shows that the difference is not one that applying would end.
    await tofu.apply();
    const before = sim.requests().length;
    const { code, changes } = await tofu.plan();
    const requests = sim.requests().length - before;
    await tofu.destroy();
    return { changed: changes.length, code, requests, unknown: [...new Set(changes.flatMap((each) => each.unknown))] };
  } finally {
    tofu.dispose();
  }
}

async function pulumi(sim: OciSimulator, fleet: Fleet): Promise<Outcome> {
  const sandbox = await createSandbox({ env: sim.env });
  try {
    sandbox.write("index.js", program(sim, fleet));
    await sandbox.runOk(["up"]);
    const before = sim.requests().length;
    const { code, stdout } = await sandbox.run(["preview", "--refresh", "--expect-no-changes", "--json"]);
    const { same: _, ...changes } = JSON.parse(stdout).changeSummary as Record<string, number>;
    const changed = Object.values(changes).reduce((sum, count) => sum + count, 0);
    return { changed, code, requests: sim.requests().length - before, unknown: [] };
  } finally {
    await sandbox.dispose();
  }
}

async function main(): Promise<void> {
  await getTools();
  console.log("| Simulator | Tool | Instances to change | Exit code | Requests | Known after apply |");
  console.log("|---|---|---|---|---|---|");
  for (const [tool, measure] of Object.entries({ "terraform-provider-oci": terraform, "pulumi-steady": pulumi })) {
    for (const { name, dialect, shape } of SERVERS) {
      const sim = await startOci({ dialect });
      const { changed, code, requests, unknown } = await measure(sim, { count: COUNT, shape }).finally(sim.close);
      console.log(`| ${name} | ${tool} | ${changed} of ${COUNT} | ${code} | ${requests} | ${unknown.join(", ")} |`);
      if (measure === pulumi && code !== 0) process.exitCode = 1;
    }
  }
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});
