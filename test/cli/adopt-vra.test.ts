// vra.tfstate is what VMware's Terraform provider wrote for vra.tf, on our simulator.
import assert from "node:assert/strict";
import { Deployment } from "../../providers/vra";
import { scenario, writes } from "../providers/vra/stack";
import { adopted, bridged, fixture, pulumiSecret, stackExport } from "./adopt-support";

const PASSWORD = "made-up-pass";
const TAGS = [{ key: "team", value: "shop" }];
const { declared, text } = adopted(fixture("vra.tfstate"), { secretInputsAdminPass: PASSWORD });

/** What the server held when the state was written. */
const DEPLOYMENTS = {
  blueprint: { blueprint: "two-tier", version: "2", inputs: { cores: 8 } },
  fraction: { inputs: { host: "web4", ratio: Math.fround(0.1) } },
  inline: { content: declared.inline.args.blueprintContent, inputs: { nodes: 2 } },
  plain: { description: "changed", inputs: { host: "web1", cores: 8, backup: true, tags: TAGS } },
  secret: { inputs: { host: "web3", adminPass: PASSWORD } },
  spaced: { version: "3", inputs: { host: "web2", tags: TAGS } },
};

const SERVERS = {
  "with every schema": [undefined, () => undefined],
  "with only the schema of Update": ["least-rights,nested-ids", (sim) => withdraw(sim)],
  "with no schema": ["least-rights,no-update", (sim) => withdraw(sim)],
  "for a viewer who is refused the catalog and the actions": [
    undefined,
    (sim) => {
      sim.vra.setRoles({ serviceBroker: "viewer", assembler: "none", projects: { Garden: "none" } });
      sim.inject({ path: /^\/catalog|\/actions/, times: Infinity, fault: { status: 403 } });
    },
  ],
};

function withdraw({ vra }) {
  vra.releaseVersion("small-vm", "5", {});
  for (const version of ["3", "4"]) vra.withdrawVersion("small-vm", version);
}

describe("adopt: the state of VMware's provider for Aria Automation", () => {
  it("gives each deployment one source, and no ciphertext", () => {
    assert.deepEqual(Object.keys(declared).sort(), Object.keys(DEPLOYMENTS));
    assert.deepEqual(Object.keys(declared.plain.args), ["name", "project", "description", "catalogItem", "inputs"]);
    assert.deepEqual(Object.keys(declared.inline.args), ["name", "project", "blueprintContent", "inputs"]);
    assert.doesNotMatch(text, /secret:v1|made-up-pass/);
  });

  it("gives the same arguments for that deployment as a bridged provider would record it", () => {
    const { args, options } = declared.secret;
    const given = {
      projectId: args.project,
      catalogItemId: args.catalogItem,
      inputs: { host: "web3", adminPass: pulumiSecret({ ciphertext: "v1:x" }) },
    };
    // Pulumi made the name up, so only the outputs have it.
    const more = { outputs: { name: "tf-secret" } };
    const state = stackExport(bridged("vra:deployment/deployment:Deployment", "secret", options.import, given, more));
    assert.deepEqual(adopted(state, { secretInputsAdminPass: PASSWORD }).declared.secret, declared.secret);
  });

  for (const [server, [dialect, restrict]] of Object.entries(SERVERS)) {
    scenario(
      `imports with no write ${server}, and then shows drift`,
      async ({ sim, vra, stack }) => {
        for (const [name, { args, options }] of Object.entries(declared)) {
          vra.setIds(vra.addDeployment({ name: `tf-${name}`, ...DEPLOYMENTS[name] }), options.import);
          stack.declare(name, Deployment, args, options);
        }
        restrict(sim);
        await stack.up();
        await stack.assertSettled();
        assert.deepEqual(writes(sim), []);
        assert.ok(!stack.stateText().includes(PASSWORD));

        vra.editDeployment("tf-plain", { inputs: { backup: false } });
        vra.editDeployment("tf-spaced", { inputs: { tags: [] } });
        vra.editDeployment("tf-blueprint", { inputs: { cores: 80 } });
        const { changes } = await stack.preview({ refresh: true });
        assert.deepEqual(changes, { blueprint: "update", plain: "update", spaced: "update" });
      },
      dialect,
    );
  }
});
