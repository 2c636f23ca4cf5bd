import assert from "node:assert/strict";
import * as pulumi from "@pulumi/pulumi";
import { TestStack } from "../../testing";
import { adviceIn, assertApplied, assertNoLeak, assertNothingLost, diceOf } from "./rules";
import { SECRET, SYSTEMS } from "./subjects";

const FAULTS = [
  { status: 429, headers: { "retry-after": "2" } },
  { status: 500 },
  { status: 502, body: "<html>Bad Gateway</html>" },
  { status: 503 },
  "reset",
  "lostReply",
  "lostReply",
  "expiredLogin",
  "staleRead",
  "staleRead",
  "echo",
];

/** Counts by name. */
export class Tally {
  counts: Record<string, number> = {};

  add(name) {
    this.counts[name] = (this.counts[name] ?? 0) + 1;
  }
}

/** One resource's life, from create to destroy, on a server that misbehaves. */
class Episode {
  readonly story = [];
  private readonly stack;
  private readonly roll;
  private edition = -1;

  constructor(
    private readonly subject,
    private readonly sim,
    seed,
    private readonly tally,
  ) {
    this.stack = new TestStack(sim);
    this.roll = diceOf(`${subject.noun} ${seed}`);
  }

  async play() {
    for (const operation of ["create", "update", "update"]) {
      this.edition++;
      this.declare();
      await this.faulted(operation, "up");
      if (this.id && this.roll(2)) await this.faulted("refresh", "refresh");
      // Half the time the next edit meets whatever the faults left behind.
      if (this.roll(2) || this.edition === 2) await this.recover();
    }
    await this.faulted("refresh", "refresh");
    await this.faulted("destroy", "destroy");
    await this.calm("destroy");
    assert.deepEqual(await this.subject.objects(this.sim), [], "Destroy left an orphan.");
  }

  private get id() {
    return this.stack.has("it") ? this.stack.id("it") : undefined;
  }

  private declare(options = {}) {
    const { resource, args } = this.subject;
    const secret = pulumi.secret(`${SECRET}-${this.edition}`);
    this.stack.declare("it", resource, args(this.edition, secret, this.sim), options);
  }

  /** Runs the command under faults, and once more if it fails. */
  private async faulted(operation, command) {
    const { sim, roll, tally } = this;
    for (let tries = 0; tries < 2; tries++) {
      const metBefore = sim.faultsMet().length;
      const isKilled = roll(3) === 0 ? this.armKill() : () => false;
      sim.chaos({ seed: roll(2 ** 31), rate: [0.1, 0.25, 0.4][roll(3)], faults: FAULTS });
      const { errors } = await this.run(command, { isKilled });
      const met = sim.faultsMet().slice(metBefore);
      this.story.push(`  faults: ${met.map((fault) => fault.status ?? fault).join(" ")}`);
      tally.add("operations");
      if (met.length > 0) for (const name of ["faulted", `faulted ${operation}`]) tally.add(name);
      if (isKilled()) tally.add("killed");
      else for (const fault of met) tally.add(`met ${fault.status ?? fault}`);
      if (errors.length === 0) return;
    }
  }

  /** The provider is cut off at one request, which the server may or may not have carried out. */
  private armKill() {
    const { sim, roll } = this;
    const skip = roll([4, 12, 30][roll(3)]);
    const last = sim.requests().length + skip;
    sim.inject({ skip, fault: roll(3) ? "lostReply" : "reset" });
    sim.inject({ skip, fault: "reset", times: Number.POSITIVE_INFINITY });
    let killed = false;
    return () => {
      killed ||= sim.requests().length > last;
      return killed;
    };
  }

  private async run(command, options = {}) {
    const { sim, stack, subject } = this;
    const [before, sent] = [this.id, sim.requests().length];
    const result = await stack[command]({ ...options, mayFail: true });
    sim.clearFaults();
    const requests = sim.requests().slice(sent);
    const lines = requests.map(({ method, path, status }) => `  ${status} ${method} ${path}`);
    this.story.push(`${command} at edition ${this.edition}`, ...lines, result.text);
    // Work that the server accepted may still be under way when the next command starts.
    if (this.roll(2)) sim.settle();
    assertNoLeak(`${result.text}\n${stack.stateText()}`, sim.env);
    const objects = await subject.objects(sim);
    assertNothingLost(objects, before, this.id);
    if (command === "up" && result.errors.length === 0) assertApplied(objects, this.id, this.edition);
    return result;
  }

  private async calm(command) {
    const { errors, text } = await this.run(command);
    assert.equal(errors.length, 0, `Without faults, ${command} still fails:\n${text}`);
  }

  /** Does what a user would: `up`, and the import if one is printed. */
  private async recover() {
    const { errors, text } = await this.run("up");
    if (errors.length > 0) {
      const advice = adviceIn(text);
      assert.ok(advice, `Without faults, up fails and prints no import:\n${text}`);
      this.tally.add("imports");
      this.declare(advice);
      await this.stack.up();
      this.declare();
      await this.calm("up");
    }
    await this.stack.assertSettled();
  }
}

/** Plays one episode for each seed, and returns those that broke a rule. */
export async function soak(subject, seeds, tally) {
  const { start, furnish } = SYSTEMS[subject.system];
  const sim = await start({ manual: true });
  const failures = [];
  try {
    for (const seed of seeds) {
      sim.reset();
      await furnish?.(sim);
      const episode = new Episode(subject, sim, seed, tally);
      tally.add("episodes");
      await episode.play().catch(({ message }) => failures.push({ seed, message, story: episode.story.join("\n") }));
    }
  } finally {
    await sim.close();
  }
  return failures;
}
