import { follow, type Reading } from "./advice";
import type { Invocation, Outcome } from "./drivers";
import { Violation } from "./oracle";
import { isImporting, trackedBy } from "./program";
import type { World } from "./world";

const MOST_ROUNDS = 40;
/** How often a user does the same thing about the same error. */
const PATIENCE = 2;
const CONSENTS = ["allowReplace", "forceDestroy", "deleteBeforeReplace"] as const;

export const asksForAnotherUp = ({ said }: Outcome): boolean => said.includes("run `pulumi up` once more");

/** Once faults stop, the command succeeds for a user who does nothing but what its errors say. */
export async function settle(world: World, first: Invocation): Promise<void> {
  await world.restoreAccess();
  const before = world.program.copy();
  const next: Reading["next"] = { ...first };
  const tries = new Map<string, number>();

  for (let round = 1; ; round++) {
    const { program } = world;
    const outcome = await world.run({ ...next });
    const once = program.managed.filter((entry) => entry.ignoredOnce && !isImporting(entry, world.state));
    for (const entry of once) Object.assign(entry, { import: undefined, ignoredOnce: undefined });
    next.replace = undefined;
    next.printed = undefined;
    if (outcome.ok && asksForAnotherUp(outcome) && round < MOST_ROUNDS) continue;
    if (outcome.ok && once.length === 0 && (next.refresh || next.op === "destroy")) break;
    if (outcome.ok) next.refresh ||= once.length === 0;
    else if (round >= MOST_ROUNDS || !(await followErrors(world, outcome, next, tries))) {
      // A user who is stuck does try a refresh.
      if (next.refresh || round >= MOST_ROUNDS) throw deadEnd(outcome);
      next.refresh = true;
      tries.clear();
    }
  }
  if (first.op === "up") await assertQuiet(world);
  for (const entry of world.program.managed)
    for (const consent of CONSENTS) entry[consent] &&= before.get(entry.handle)?.[consent];
}

/** `pulumi preview --refresh --expect-no-changes`. */
export async function assertQuiet(world: World): Promise<void> {
  const asApplied = world.program.copy();
  // With `forceDestroy`, what the program reads can have gone with its inventory.
  if (asApplied.declared.some(({ object }) => object && !world.store.has(object))) return;
  const { ok, changes, said } = await world.run({ op: "preview", refresh: true, parallel: true }, undefined, asApplied);
  if (!ok || changes.length > 0)
    throw new Violation("gate", `After a refreshing up, it plans: ${changes.join(", ")}\n${said}`);
}

/** Whether there is a reason to run the command again: advice was followed, or an error is new. */
async function followErrors(
  world: World,
  { errors }: Outcome,
  next: Reading["next"],
  tries: Map<string, number>,
): Promise<boolean> {
  let isWorthIt = false;
  for (const { name, text } of errors) {
    const count = (tries.get(`${name} ${gistOf(text)}`) ?? 0) + 1;
    tries.set(`${name} ${gistOf(text)}`, count);
    if (count > PATIENCE + 1) continue;
    const entry = next.op === "destroy" ? undefined : world.program.declared.find((each) => each.name === name);
    const named = world.state.filter((each) => each.name === name);
    const tracked = (entry && trackedBy(entry, world.state)) ?? named.find((each) => !each.isCondemned) ?? named[0];
    const followed = await follow({ world, entry, tracked, next }, text);
    world.oracle.recordEdit(world.program);
    if (followed) world.transcript.push(`# ${name}: following "${followed}"`);
    isWorthIt ||= followed !== undefined || count === 1;
  }
  return isWorthIt;
}

/** An error without its ids and values. */
const gistOf = (text: string): string =>
  text
    .replaceAll(/\S*\d\S*/g, "_")
    .replaceAll(/\s+/g, " ")
    .trim();

function deadEnd({ errors }: Outcome): Violation {
  const text = errors.map(({ name, text }) => `${name}: ${text}`).join("\n");
  return new Violation(
    `dead end (${gistOf(errors[0]?.text ?? "")
      .split(" ", 5)
      .join(" ")})`,
    `Following the advice leads nowhere:\n${text}`,
  );
}
