import assert from "node:assert/strict";
import fc from "fast-check";
import { Host, InventoryContent } from "../../../../providers/awx";
import { ids, stored, withContent } from "./support";

const NAMES = ["p", "q", "r", "s"];
const CONTENTS = ["a", "b", "c"];

/** Each step gives every host an owner or none, and runs `up`, which may be replacing, refused or killed. */
const step = fc.record({
  owners: fc.array(fc.constantFrom(...CONTENTS, "none"), { minLength: NAMES.length, maxLength: NAMES.length }),
  rack: fc.nat(1),
  keepsEmpty: fc.boolean(),
  replace: fc.subarray(CONTENTS, { maxLength: 1 }),
  fault: fc.constantFrom("none", "refusal", "kill"),
  at: fc.nat(30),
  isChained: fc.boolean(),
});

const SEEDS = 6;

describe("hosts that move between contents at random", () => {
  for (let seed = 1; seed <= SEEDS; seed++) {
    it(
      `keep their ids, and none is lost or left over (seed ${seed})`,
      withContent(async ({ sim, stack, theirs }) => {
        await theirs("hosts", "theirs");
        await stack.program(() => NAMES.slice(0, 2).map((name) => new Host(name, { name, inventory: 1 })).length).up();
        for (const { owners, rack, keepsEmpty, replace, fault, at, isChained } of fc.sample(step, {
          seed,
          numRuns: 6,
        })) {
          const hostsOf = (...contents) =>
            Object.fromEntries(
              NAMES.flatMap((name, index) =>
                contents.includes(owners[index]) ? [[name, { variables: { rack } }]] : [],
              ),
            );
          stack.program(() => {
            const construct = ([name, ...rest]: string[]) => {
              if (name === undefined) return;
              const { id } = new InventoryContent(name, { inventory: 1, hosts: hostsOf(name) });
              if (isChained) id.apply(() => construct(rest));
              else construct(rest);
            };
            construct(CONTENTS.filter((one) => keepsEmpty || owners.includes(one)));
          });
          const before = ids(sim);
          let [sent, isKilled] = [0, false];
          sim.intercept(() => {
            if (isKilled) return { status: 401 };
            if (fault === "none" || sent++ !== at) return undefined;
            isKilled = fault === "kill";
            return isKilled ? "lostReply" : { status: 400 };
          });
          const options = { replace: replace.filter((name) => stack.has(name)), continueOnError: keepsEmpty };
          const { errors, text: first } = await stack.up({
            ...options,
            mayFail: fault !== "none",
            isKilled: () => isKilled,
          });
          sim.clearFaults();
          const text = isKilled || errors.length > 0 ? `${first}\nThen:\n${(await stack.up()).text}` : first;
          assert.deepEqual(stored(sim), { hosts: { theirs: {}, ...hostsOf(...CONTENTS) }, groups: {} }, text);
          for (const [name, id] of Object.entries(ids(sim)))
            assert.equal(id, before[name] ?? id, `${name} was made anew:\n${text}`);
          await stack.assertSettled();
        }
        await stack.destroy();
        assert.deepEqual(Object.keys(ids(sim)), ["theirs"]);
      }),
    );
  }
});
