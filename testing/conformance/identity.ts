// An object outlives a change in how the program refers to it.
import { parse } from "yaml";
import { demand, during, NAME, type Trial } from "./trial";

export async function survivesBecomingGet(trial: Trial): Promise<void> {
  const { stack } = trial;
  for (const name of ["reader", NAME]) {
    await during(`With a get under ${name === NAME ? "the same" : "another"} logical name`, async () => {
      await trial.apply(trial.full(0));
      const target = trial.target();
      stack.remove(NAME).declare(name, trial.definition, {}, { id: target.id });
      await stack.up();
      await trial.assertWhole(target);
      await during("After the get was removed", async () => {
        await trial.writingNothing(() => stack.remove(name).up());
        await trial.assertWhole(target);
      });
      await trial.outsider.delete(target);
    });
  }
}

export async function survivesNewLogicalName(trial: Trial): Promise<void> {
  const { stack, definition } = trial;
  const name = "renamed";
  await trial.apply(trial.full(0));
  const target = trial.target();
  const { errors, text } = await stack
    .remove(NAME)
    .declare(name, definition, target.args)
    .up({ continueOnError: true, mayFail: true });
  // Where two objects can be alike, the program has asked for a new one in place of the old.
  if (errors.length === 0) {
    await trial.assertWhole(trial.target(name));
    return trial.assertCount(1);
  }
  await during("After the creation failed under --continue-on-error", () => trial.assertWhole(target));
  const printed = /\{ aliases: \[.*?\] \}/.exec(text)?.[0];
  demand(printed || text.includes("`aliases`"), `up fails without saying to add an alias:\n${text}`);
  await during("With the alias that was advised", async () => {
    stack.declare(name, definition, target.args, printed ? parse(printed) : { aliases: [{ name: NAME }] });
    await trial.writingNothing(() => stack.up());
    demand(stack.id(name) === target.id, `The stack tracks ${stack.id(name)} in place of ${target.id}.`);
    await trial.assertWhole(target);
    await stack.assertSettled();
  });
}
