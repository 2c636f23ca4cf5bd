import { StaleWrite } from "../../core/http/merging";
import { during, show, type Trial } from "./trial";

/** Makes the next update's first write wait, and runs `meanwhile` before it is tried again. */
function delayNextWrite({ subject, server, spy }: Trial, field: string, meanwhile: () => Promise<void>): void {
  spy.aroundUpdate = async (send) => {
    spy.aroundUpdate = undefined;
    // In the middle of a request, the definition's own calls could wait for ever on a lock that the update holds.
    if (!server.intercept || !subject.add?.[field]) {
      await meanwhile();
      throw new StaleWrite("The write has had to wait.");
    }
    let isDue = true;
    server.intercept(async ({ method }) => {
      if (!isDue || method === "GET") return undefined;
      isDue = false;
      await meanwhile();
      return { status: 429 };
    });
    await send();
  };
}

export async function keepsEntriesAddedMeanwhile(trial: Trial): Promise<void> {
  const { stack, server, spy } = trial;
  const shared = trial.reversible.filter(({ foreign }) => foreign !== undefined);
  if (shared.length === 0) return;
  await trial.applyFirstValues();
  for (const { field, values, foreign } of shared) {
    await during(`When someone adds ${show(foreign)} to ${field} while a write waits`, async () => {
      const [target, lastApplied] = [trial.target(), trial.args];
      let adding: Promise<void> | undefined;
      const add = (): Promise<void> => (adding ??= trial.addOutside(field, foreign, target));
      delayNextWrite(trial, field, () => add().catch(() => undefined));
      const { errors } = await trial.declare({ ...lastApplied, [field]: values[1] }).up({ mayFail: true });
      spy.aroundUpdate = undefined;
      server.clearFaults?.();
      await add();
      // A client may give up in place of waiting.
      if (errors.length > 0) await stack.up();
      await trial.assertHolds(
        { [field]: foreign },
        "Their entries were lost. A write that holds what was read must be merged again, never just repeated",
      );
      await trial.assertApplied(lastApplied);
    });
  }
}
