import assert from "node:assert/strict";
import { entriesOf, lockText, namesOf, steady } from "../support/command";
import { ENGINE_TIMEOUT, type Stack } from "../support/stack";
import { declaring, mountAll, OVERRIDDEN, RESPELLED, SETTLING } from "./vault-configurations";
import { installVault, startVault } from "./vault-server";

const PERPETUAL = [...RESPELLED, ...OVERRIDDEN];
const ALL = [...PERPETUAL, ...SETTLING];
const CORRECTED = ALL.map((each) => ({ ...each, args: { ...each.args, ...each.corrected } }));

const observed = ({ findings }, policy) => namesOf(findings.filter((each) => each.policy === policy));

// The tests are the steps of one story, since a run of the CLI takes seconds.
describe("pulumi-steady up on a real Vault", function () {
  this.timeout(ENGINE_TIMEOUT);
  this.bail(true);
  let vault: Awaited<ReturnType<typeof startVault>>;
  let stack: Stack;

  before(installVault);
  before(async () => {
    vault = await startVault();
    stack = vault.stack;
    await mountAll(vault);
  });
  after(() => vault?.close());

  async function run(code, ...args) {
    const result = await steady(stack, ...args, "--json");
    assert.equal(result.code, code, result.output.slice(-4000));
    return result.report;
  }

  it("records every perpetual configuration in one run, and no other", async () => {
    assert.ok(ALL.length >= 40 && PERPETUAL.length === SETTLING.length);
    await stack.program(declaring(ALL));
    // The tables know a few of these values, and would refuse them before they could be tried.
    const report = await run(2, "up", "--yes", "--no-policy-pack");
    for (const { api, held } of PERPETUAL) {
      const data = await vault.call("GET", api);
      assert.deepEqual(Object.fromEntries(Object.keys(held).map((key) => [key, data[key]])), held, api);
    }
    const entries = entriesOf(stack);
    assert.deepEqual([namesOf(entries), namesOf(report.unsettled)], [namesOf(PERPETUAL), namesOf(PERPETUAL)]);
    assert.deepEqual(namesOf(entries.filter((entry) => "live" in entry)), namesOf(RESPELLED));
    assert.deepEqual(
      entries.map(({ resource, path }) => `${resource} ${path.replace("[0]", "")}`).sort(),
      PERPETUAL.flatMap(({ name, given, corrected }) =>
        Object.keys(corrected ?? given).map((key) => `${name} ${key}`),
      ).sort(),
    );
    assert.ok(entries.every(({ providerVersion }) => providerVersion === "0.0.0"));
  });

  it("then refuses those, calls a diff known unless drift could look like it, and only advises on the mount that keeps the case", async () => {
    const report = await run(3, "check");
    assert.deepEqual(observed(report, "observed-diff"), namesOf(PERPETUAL));
    assert.deepEqual(observed(report, "observed-diff-advisory"), ["kept", "stored"]);
    // The lock file lacks the server's value of these, and it is no boolean.
    const likeDrift = ["bits", "spaced"];
    assert.deepEqual(
      report.changes.map(({ name, verdict }) => `${name} ${verdict}`).sort(),
      PERPETUAL.map(({ name }) => `${name} ${likeDrift.includes(name) ? "real" : "known"}`).sort(),
    );
  });

  it("warns of the same values in a second stack that has never been applied, and rewrites none there", async () => {
    await stack.program(`settle(); ${declaring(ALL)}`);
    await stack.runOk(["stack", "init", "prod", "--no-select"]);
    const { report, output } = await steady(stack, "check", "--stack", "prod", "--json");
    assert.deepEqual([report.errors, observed(report, "observed-diff")], [[], []], output);
    assert.deepEqual(observed(report, "observed-diff-advisory"), [...namesOf(PERPETUAL), "kept", "stored"].sort());
  });

  it("previews only what is no respelling once the program calls settle(), without a refresh", async () => {
    assert.deepEqual(namesOf((await stack.ok.preview()).changes), namesOf(OVERRIDDEN));
  });

  it("drops the corrected values, and writes no respelling in any further up", async () => {
    await stack.program(`settle(); ${declaring(CORRECTED)}`);
    const writes = await vault.writesDuring(async () => {
      assert.deepEqual(namesOf((await run(0, "up", "--yes")).dropped), namesOf(OVERRIDDEN));
      const before = lockText(stack);
      await run(0, "up", "--yes", "--no-policy-pack");
      assert.equal(lockText(stack), before);
      await stack.ok.preview("--expect-no-changes");
    });
    assert.deepEqual([writes, namesOf(entriesOf(stack))], [[], namesOf(RESPELLED)]);
    assert.equal((await vault.call("GET", "auth/exact/users/kept")).groups, "Dev");
  });

  it("ends the same diffs by remediation, as for a program in another language", async () => {
    await stack.program(declaring(CORRECTED));
    await run(0, "check", ...stack.policyPack({ "observed-diff": "remediate" }).slice(2));
  });

  it("shows an outside change to each of those very values as real", async () => {
    await stack.program(`settle(); ${declaring(CORRECTED)}`);
    for (const { type, api, outside } of RESPELLED) {
      const common = type.startsWith("Ssh") && { key_type: "ca", allow_user_certificates: true };
      await vault.call(type.startsWith("Pki") ? "PATCH" : "POST", api, { ...common, ...outside });
    }
    const { changes } = await run(2, "check", "--no-policy-pack", "--allow-respellings");
    assert.deepEqual(namesOf(changes), namesOf(RESPELLED));
    for (const { name, paths } of changes) {
      const real = paths.filter(({ verdict }) => verdict === "real").map(({ path }) => path.replace(/\[\d\]/, ""));
      assert.deepEqual(
        [...new Set(real)].sort(),
        Object.keys(RESPELLED.find((each) => each.name === name).given).sort(),
      );
    }
  });
});
