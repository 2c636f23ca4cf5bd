import assert from "node:assert/strict";
import { type ChildProcess, execFile, spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { promisify } from "node:util";
import type { Sandbox } from "../../engine/sandbox";
import { readResources } from "../../engine/state";

const DORMANT_SETTING = `import { cloudavenue } from "pulumi-steady";

new cloudavenue.Vm("app", {
  name: "app",
  vappName: "shop",
  deployOs: { catalogName: "Orange-Linux", templateName: "debian-12" },
  settings: { customization: { enabled: false, autoGeneratePassword: false } },
});
`;

async function printedVariables(simulate: ChildProcess): Promise<Record<string, string>> {
  const variables: Record<string, string> = {};
  for await (const line of createInterface(simulate.stdout as Readable)) {
    if (line === "# ready") return variables;
    const [, name, , value] = /^export (\w+)=('?)(.*)\2$/.exec(line) ?? [];
    if (name && value) variables[name] = value;
  }
  throw new Error("pulumi-steady simulate ended before it was ready.");
}

/** Uses an installed project as its owner would, on simulators that its own `pulumi-steady` command serves. */
export async function exercise(project: Sandbox, main: string): Promise<void> {
  const command = join(project.dir, "node_modules", ".bin", "pulumi-steady");
  const options = { cwd: project.dir, env: project.env };
  const simulate = spawn(command, ["simulate", "awx", "cloudavenue"], {
    ...options,
    stdio: ["ignore", "pipe", "inherit"],
  });
  simulate.on("error", (error) => console.error(error.message));
  try {
    Object.assign(project.env, await printedVariables(simulate));
    const inventories = async (): Promise<number> => {
      const {
        CONTROLLER_HOST: baseURL,
        CONTROLLER_USERNAME: username = "",
        CONTROLLER_PASSWORD: password = "",
      } = project.env;
      const axios = require("axios") as typeof import("axios");
      const reply = await axios.get("/api/v2/inventories/", { baseURL, auth: { username, password }, proxy: false });
      return reply.data.count;
    };

    await project.runOk(["up"]);
    assert.equal(await inventories(), 1);
    await project.runOk(["preview", "--refresh", "--expect-no-changes"]);
    const { stdout } = await promisify(execFile)(command, ["check", "--json"], options);
    assert.equal(JSON.parse(stdout).result, "clean");

    project.write(main, DORMANT_SETTING);
    const refused = await project.run(["preview", ...project.policyPack()]);
    const rules = refused.events.flatMap(({ policyEvent }) => policyEvent?.policyName ?? []);
    assert.deepEqual([refused.ok, rules], [false, ["ignored-field"]], refused.output);

    await project.runOk(["destroy"]);
    assert.deepEqual([await inventories(), readResources(project.stateFile)], [0, []]);
  } finally {
    simulate.kill();
  }
}
