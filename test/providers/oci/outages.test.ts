import assert from "node:assert/strict";
import { now } from "../../../core/http/clock";
import { OCI_IDS as IDS } from "../../../testing";
import { assertUnmarked, image, scenario, vnic, writes } from "./stack";

const OUTAGE_MS = 120_000;
const refusal = (status, code, message) => ({ status, body: { code, message } });
const OUTAGES = {
  429: refusal(429, "TooManyRequests", "Too many requests for the tenancy"),
  503: refusal(503, "ServiceUnavailable", "The service is not available"),
  busy: refusal(409, "Conflict", "It is currently being modified, try again later"),
  "409 in unknown words": refusal(409, "Conflict", "The object cannot take that just now"),
};

/** Refuses every request from the one at `skip` on, until the provider has paused for two minutes. Gives their count. */
async function through({ sim, stack }, fault, { skip, method }, work) {
  const before = sim.faultsMet().length;
  let start: number | undefined;
  let last: number | undefined;
  sim.inject({ fault, skip, method, times: Number.POSITIVE_INFINITY });
  stack.settle = () => {
    sim.settle();
    if (sim.faultsMet().length > before) start ??= last ?? now();
    last = now();
    if (last - start >= OUTAGE_MS) sim.clearFaults();
  };
  await work();
  sim.clearFaults();
  stack.settle = sim.settle;
  return sim.faultsMet().length - before;
}

describe("an oci.Instance through two minutes of refusals", function () {
  this.timeout(60_000);
  const changed = {
    state: "STOPPED",
    compartmentId: IDS.otherCompartment,
    shapeConfig: { ocpus: 2 },
    ...vnic({ nsgIds: [IDS.webNsg], assignPublicIp: true }),
    ...image({ bootVolumeSizeInGbs: 60 }),
  };

  for (const [name, fault] of Object.entries(OUTAGES)) {
    scenario(
      `is created, changed and destroyed in few requests, wherever they begin: ${name}`,
      async (t) => {
        const commands = [
          () => t.declare(vnic({ assignPublicIp: false })).up(),
          () => t.declare(changed).up(),
          () => t.stack.destroy(),
        ];
        for (const method of fault.status === 409 ? ["POST", "PUT", "DELETE"] : [undefined]) {
          for (let skip = 0, isMet = true; isMet; skip++) {
            isMet = false;
            for (const [step, command] of commands.entries()) {
              const refused = await through(t, fault, { skip, method }, command);
              assert.ok(refused <= 25, `${refused} requests were refused in step ${step}, from request ${skip}`);
              isMet ||= refused > 0;
              assert.equal(t.ids().length, step === 2 ? 0 : 1);
              if (step !== 1) continue;
              const { lifecycleState, power, vnic: card, bootVolume } = t.live();
              assert.deepEqual(
                [lifecycleState, power, !!card.publicIp, bootVolume.sizeInGBs],
                ["STOPPED", ["softStop"], true, 60],
              );
              assertUnmarked(t);
            }
            t.sim.reset();
          }
        }
      },
      "retry-tokens-ignored",
    );
  }

  scenario(
    "waits for a boot volume that is hydrating",
    async (t) => {
      const { id } = t.oci.addInstance({ displayName: "ledger" });
      await t.declare({}, { import: id }).up();
      await t.apply(image({ bootVolumeVpusPerGb: 20 }));
      assert.deepEqual([writes(t.sim).map(({ status }) => status), t.live().bootVolume.vpusPerGB], [[409, 200], 20]);
    },
    "hydrating",
  );

  scenario(
    "does not repeat an action or a change of address whose reply was lost",
    async (t) => {
      await t.apply();
      const STEPS = [
        ["POST", { state: "STOPPED" }],
        ["DELETE", vnic({ assignPublicIp: false })],
        ["POST", vnic({ assignPublicIp: true })],
      ];
      for (const [method, args] of STEPS) {
        t.sim.inject({ method, fault: "lostReply" });
        assert.equal((await t.apply(args)).sent.length, 1);
      }
    },
    "retry-tokens-ignored",
  );

  scenario("sends a request that cannot succeed once", async (t) => {
    t.oci.addInstance({ createVnicDetails: { hostnameLabel: "taken" } });
    await t.apply();
    const FAILURES = [
      [vnic({ hostnameLabel: "taken" }), /already in use/],
      [{ definedTags: { "No.Such": "tag" } }, /does not exist/],
      [{ displayName: "books" }, /ResourceLocked/, refusal(409, "ResourceLocked", "A full lock is set")],
      [{ displayName: "books" }, /TERMINATED/, refusal(409, "IncorrectState", "The instance is TERMINATED")],
    ];
    for (const [args, words, fault] of FAILURES) {
      const before = writes(t.sim).length;
      if (fault) t.sim.inject({ method: "PUT", fault });
      await assert.rejects(t.declare(args).up(), words);
      assert.equal(writes(t.sim).length - before, 1);
    }
  });
});
