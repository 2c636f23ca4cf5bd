import assert from "node:assert/strict";
import { now } from "../../../core/http/clock";
import { requestsDuring } from "./classes";
import { pool, power, scenario, writes } from "./stack";

const TWO_MINUTES = 120_000;

const refusal = (status, minorErrorCode) => ({ status, body: { minorErrorCode, message: "not now" } });

const OBSTACLES = {
  "429": { status: 429 },
  "503": { status: 503, body: "<html><body>Back soon</body></html>" },
  "a busy object": refusal(400, "BUSY_ENTITY"),
  "the limit on operations": refusal(400, "OPERATION_LIMITS_EXCEEDED"),
};

/** Runs `command` while the requests that match meet the fault, for two minutes from the first. Gives how many met it. */
async function duringOutage({ sim, stack }, pattern, fault, command) {
  let [clock, since, count]: (number | undefined)[] = [undefined, undefined, 0];
  stack.settle = () => {
    sim.settle();
    clock = now();
    if (count > 0) since ??= clock;
  };
  sim.intercept(({ method, path }) => {
    if (!pattern.test(`${method} ${path}`) || clock - since >= TWO_MINUTES - 1000) return undefined;
    count++;
    return fault;
  });
  await command().finally(sim.clearFaults);
  assert.ok(count > 0, `No request matched ${pattern}.`);
  return count;
}

describe("a vcd.Vm rides out two minutes of", () => {
  const first = { cpus: 1, networks: [pool("lan")], metadata: { a: "1" } };
  const second = { cpus: 2, networks: [pool("backup")], metadata: { b: "1" }, disks: [{ name: "data" }] };
  const steps = [/undeploy/, /reconfigureVm/, /^PUT/, /attach/, /^POST.*metadata/, /^DELETE/, /powerOn/, /task/];

  for (const [name, fault] of Object.entries(OBSTACLES)) {
    for (const vappName of ["shop", undefined]) {
      scenario(`${name} on its creation ${vappName ? "in a vApp" : "alone"}`, async (t) => {
        const up = () => t.declare({ vappName }).up();
        const requests = await requestsDuring(t.sim, () => duringOutage(t, /^POST .*\/action\/(rec|inst)/, fault, up));
        assert.deepEqual([t.vcd.vms().length, t.live().status], [1, 4]);
        assert.ok(requests.length < 80, `${requests.length} requests`);
      });
    }

    scenario(`${name} on each step of an update, a refresh and a deletion`, async (t) => {
      await t.apply(first);
      const counts = [];
      for (const pattern of steps) {
        counts.push(await duringOutage(t, pattern, fault, () => t.declare(second).up()));
        const vm = t.live();
        assert.deepEqual([vm.cpus, vm.nics[0].network, vm.disks.length, vm.status], [2, "backup", 2, 4]);
        await t.declare(first).up();
      }
      counts.push(await duringOutage(t, /^GET \/api\/vApp\/vapp-/, fault, () => t.stack.assertSettled()));
      counts.push(await duringOutage(t, /^DELETE/, fault, () => t.stack.destroy()));
      assert.deepEqual(t.vcd.vms(), []);
      assert.ok(Math.max(...counts) <= 12, `${counts}`);
    }).timeout(60_000);
  }

  scenario("the server's own limit on operations, met while it is off", async ({ sim, vcd, stack, apply, live }) => {
    await apply();
    let pauses = 0;
    stack.settle = () => {
      sim.settle();
      vcd.limitOperations(live().status === 8 && ++pauses < 10 ? 0 : undefined);
    };
    await apply({ cpus: 2 });
    assert.deepEqual([live().cpus, live().status], [2, 4]);
    assert.ok(writes(sim).some(({ status }) => status === 400));
  });
});

describe("a write to a vcd.Vm", () => {
  const before = { metadata: { a: "1" } };
  const after = { metadata: {}, cpus: 2, disks: [{ name: "data" }], customization: { enabled: true, force: true } };

  for (const dialect of [undefined, "late-errors"]) {
    for (const path of ["undeploy", "reconfigureVm", "attach", "metadata/a", "action/deploy"]) {
      scenario(
        `takes effect once though the reply to ${path} is lost${dialect ? ` (${dialect})` : ""}`,
        async ({ sim, apply, live }) => {
          await apply(before);
          sim.inject({ path, fault: "lostReply" });
          await apply(after);
          const vm = live();
          assert.deepEqual([sim.faultsMet().length, vm.cpus, vm.disks.length, power(vm)], [1, 2, 2, [2, 1, 0]]);
          assert.equal(vm.history.forcedCustomizations, 1);
        },
        dialect,
      );
    }
  }

  for (const fault of [refusal(400, "BAD_REQUEST"), refusal(500, "INTERNAL_SERVER_ERROR")]) {
    scenario(`is sent once if the server answers ${fault.body.minorErrorCode}`, async ({ sim, apply, declare }) => {
      await apply();
      for (const args of [{ description: "words" }, { networks: [pool("lan")] }]) {
        sim.inject({ path: /reconfigureVm|networkConnectionSection/, fault, times: Infinity });
        const requests = await requestsDuring(sim, () => assert.rejects(declare(args).up(), /not now/));
        assert.equal(requests.filter(({ status }) => status === fault.status).length, 1);
      }
    });
  }

  scenario("that is refused shows the server's request id", async ({ declare }) => {
    const up = declare({ networks: [{ name: "lan", ip: "192.0.2.1" }] }).up();
    await assert.rejects(up, /request id [\da-f-]{36}/);
  });

  scenario("says how to allow more time when the VM stays busy", async ({ sim, apply, declare }) => {
    await apply();
    sim.inject({ path: "reconfigureVm", fault: OBSTACLES["a busy object"], times: Infinity });
    const up = declare({ description: "words" }, { customTimeouts: { update: "3m" } }).up();
    await assert.rejects(up, /still busy after 3m.*customTimeouts/s);
  });
});
