import type { DeclareOptions, Result } from "../stack/types";
import { faultsOf } from "./faults";
import type { Target } from "./outsider";
import type { Args } from "./subject";
import { demand, during, NAME, type Trial, without } from "./trial";

/** The old object gives up what the new one needs only by being deleted. */
const asksToDeleteFirst = ({ errors }: Result): boolean =>
  errors.some(({ text }) => text.includes("`deleteBeforeReplace: true`"));

export async function replacesSafely(trial: Trial): Promise<void> {
  const { stack, definition } = trial;
  const replace = async (args: Args, forced: string[]): Promise<void> => {
    trial.target();
    const up = (options?: DeclareOptions): Promise<Result> =>
      trial.declare(args, options).up({ replace: forced, mayFail: true });
    const first = await up();
    const { ops, errors, text } = asksToDeleteFirst(first) ? await up({ deleteBeforeReplace: true }) : first;
    demand(errors.length === 0, `up failed:\n${text}`);
    demand(ops[NAME] === "replace", `up chose "${ops[NAME]}", and should have replaced the object.`);
    await trial.assertApplied();
    await trial.assertCount(1);
    await stack.assertSettled();
  };

  await trial.apply(trial.full(0));
  await during("With --replace", () => replace(trial.args, [NAME]));
  for (const { field, values } of trial.samples.filter(({ replaces }) => replaces)) {
    const args = { ...trial.args, [field]: values[1], allowReplace: undefined };
    if (!definition.disposable) {
      await during(`Changing ${field} without consent`, async () => {
        const { errors, text } = await trial.writingNothing(() => trial.declare(args).up({ mayFail: true }));
        demand(errors.length > 0 && text.includes(field), `up did not refuse, naming the field.\n${text}`);
      });
    }
    await during(`Changing ${field} with consent`, () => replace({ ...args, allowReplace: true }, []));
  }
}

/** The old object is as it was, or still set aside for a new one that is not finished. */
async function assertOldIsWhole(trial: Trial, old: Target, isPutBack: boolean): Promise<void> {
  const { spy, definition } = trial;
  // The definition has told the user where the data is kept, which the suite cannot see.
  if (spy.aside?.isFinal) return;
  const aside = isPutBack ? [] : [definition.unique?.name ?? "", ...(spy.aside?.changed ?? [])];
  await trial.assertWhole(old, aside.reduce(without, old.args));
}

/** Judges what a failed replacement left, and goes on as its user would. */
async function recover(trial: Trial, old: Target, { text }: Result): Promise<void> {
  const { stack, spy } = trial;
  const [tracksOld, asksToImport] = [stack.id(NAME) === old.id, /import/.test(text)];
  await assertOldIsWhole(trial, old, tracksOld && !asksToImport);
  if (asksToImport) {
    await trial.claimNamesake();
    await trial.clear();
    stack.forget(NAME);
  }
  const isHalfDone = tracksOld && !asksToImport && spy.aside?.isFinal;
  await during("In the next up", () => stack.up({ replace: isHalfDone ? [NAME] : [] }));
}

/** Refuses each step of a replacement in turn, up to the end of `create`. */
export async function survivesRefusedReplacement(trial: Trial): Promise<void> {
  const { stack, spy } = trial;
  const faults = faultsOf(trial);
  const replace = (): Promise<Result> => stack.up({ replace: [NAME], mayFail: true }).finally(faults.clear);

  await trial.apply(trial.full(0));
  const [original, before] = [trial.target(), faults.count()];
  let steps = 0;
  spy.afterCreate = () => {
    steps = faults.count() - before;
  };
  const unhindered = await replace();
  spy.afterCreate = undefined;
  if (asksToDeleteFirst(unhindered)) return trial.assertWhole(original);
  demand(unhindered.errors.length === 0, `Without a fault: ${unhindered.text}`);
  await trial.assertApplied();

  for (let position = 0; position < steps; position++) {
    await during(`With a refusal at ${faults.step} ${position + 1} of ${steps}`, async () => {
      const old = trial.target();
      spy.aside = undefined;
      faults.refuse(position);
      const result = await replace();
      if (result.errors.length > 0) await recover(trial, old, result);
      await trial.assertApplied();
      await trial.assertCount(1);
    });
  }
}
