import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT } from "../../engine/checkout";
import { startAwx } from "../../simulators/awx";
import { scenarios } from "../support/scenario";

const scenario = scenarios(startAwx);

const PROGRAM = `
  const { id: organizationId } = new awx.Organization("shop", { name: "Shop", instanceGroups: ["default"] });
  const login = new awx.Credential("login", {
    name: "login",
    organizationId,
    credentialType: "Machine",
    inputs: JSON.stringify({ username: "deployer", password: "first-password" }),
  });
  const site = new awx.Project("site", { name: "site", organizationId, scmType: "git", scmUrl: "https://git.example/site.git" });
  const prod = new awx.Inventory("prod", { name: "prod", organizationId });
  new awx.JobTemplate("deploy", {
    name: "deploy",
    projectId: site.id,
    inventoryId: prod.id,
    playbook: "site.yml",
    credentials: [login.id],
    labels: ["web"],
    extraVars: "---\\nport: 80\\n",
    surveyEnabled: true,
    survey: [{ variable: "pin", questionName: "PIN", type: "password", default: "first-pin" }],
  });`;

describe("a whole AWX configuration under the real CLI", () => {
  scenario("is made by one up, passes the gate, and is destroyed in order", async (stack, sim) => {
    await stack.program(PROGRAM);
    const preview = await stack.ok.preview("--diff");
    const up = await stack.ok.up("--diff");
    const [template] = sim.awx.rows("job_template");
    assert.deepEqual([template.organization, template.project, template.inventory], [2, 1, 1]);
    assert.deepEqual(sim.awx.related("job_template", 1, "credentials"), [1]);
    assert.deepEqual(sim.awx.rows("credential")[0].inputs, { username: "deployer", password: "first-password" });
    assert.match(JSON.stringify(template.survey_spec), /first-pin/);
    const gate = [join(CHECKOUT, "dist/cli/main.js"), "check", "--cwd", stack.dir, "--stack", "dev"];
    await promisify(execFile)(process.execPath, gate, { env: stack.env });
    assert.doesNotMatch(preview.output + up.output + stack.stateText(), /first-p/);

    await stack.ok.destroy();
    const deleted = sim
      .requests()
      .flatMap(({ method, path, status }) => (method === "DELETE" && status < 300 ? path.split("/")[3] : []));
    assert.deepEqual([deleted[0], deleted.length, deleted[4]], ["job_templates", 5, "organizations"]);
    for (const type of ["job_template", "project", "credential", "inventory"] as const)
      assert.deepEqual(sim.awx.rows(type), []);
  });
});
