import { define } from "../../core/lifecycle/definition";
import { innerField } from "../../core/schema/field";
import { text } from "../../core/schema/scalars";
import { definitionOf } from "../stack/types";
import { demand, during, NAME, show, type Trial, valuesOf, without } from "./trial";

export async function settles(trial: Trial): Promise<void> {
  const { stack } = trial;
  const step = (what: string, args: Trial["args"], op?: string): Promise<void> =>
    during(what, async () => {
      const { ops } = await trial.apply(args);
      demand(op === undefined || ops[NAME] === op, `up chose "${ops[NAME]}", and should have chosen "${op}".`);
      await stack.assertSettled();
    });
  await step("Creating with every sample", trial.full(0), "create");
  await during("After creation", () => trial.assertQuiet());
  for (const { field, values } of trial.inPlace) {
    const what = `Changing ${field} from ${show(values[0])} to ${show(values[1])}`;
    await step(what, { ...trial.args, [field]: values[1] }, "update");
  }
  await step("Changing back to the first values", { ...trial.args, ...valuesOf(trial.reversible, 0) });
  const optional = trial.reversible.filter((sample) => trial.isOptional(sample));
  for (const { field } of optional) await step(`Dropping ${field}`, without(trial.args, field));
  await step("Declaring the dropped fields again", { ...trial.args, ...valuesOf(optional, 1) });
  await trial.destroy();
  await step("Creating with the base arguments", trial.base, "create");
}

export async function ignoresSpelling(trial: Trial): Promise<void> {
  const { subject, server, stack } = trial;
  const args = trial.full(0);
  await trial.apply(args);
  for (const { field, values, spellings = [] } of trial.samples) {
    for (const spelling of spellings) {
      trial.declare({ ...args, [field]: spelling });
      await during(`Writing ${field} as ${show(spelling)} in place of ${show(values[0])}`, async () => {
        demand(!(await stack.preview()).changes[NAME], "A preview plans a change.");
        await trial.assertQuiet();
      });
    }
  }
  trial.declare(args);
  await subject.cosmetic?.(server, stack.id(NAME));
  await during(subject.cosmetic ? "After a cosmetic save" : "With the first spellings", () => trial.assertQuiet());

  const respelled = trial.samples.flatMap(({ field, spellings = [] }) =>
    spellings.slice(-1).map((one) => [field, one]),
  );
  if (respelled.length === 0) return;
  await trial.destroy();
  await during("Creating with other spellings", async () => {
    await trial.apply({ ...args, ...Object.fromEntries(respelled) });
    await trial.declare(args).assertSettled();
  });
}

export async function ownsWhatItDeclares(trial: Trial): Promise<void> {
  const { stack } = trial;
  await trial.applyFirstValues();
  let which: 0 | 1 = 0;
  for (const sample of trial.reversible.filter((one) => trial.isOptional(one))) {
    const { field, values } = sample;
    await during(`With ${field} undeclared, and set by someone else`, async () => {
      await trial.apply(without(trial.args, field));
      await trial.editOutside(field, values[1], values[0]);
      await stack.assertSettled();
      which = which === 0 ? 1 : 0;
      await trial.apply(without(trial.full(which), field));
      await trial.assertHolds({ [field]: values[1] }, "An update of other fields overwrote their value");
    });
  }
  for (const sample of trial.reversible.filter(({ foreign }) => foreign !== undefined)) {
    const { field, values, foreign } = sample;
    await during(`With someone else's ${show(foreign)} in ${field}`, async () => {
      await trial.apply({ ...trial.args, [field]: values[0] });
      await trial.addOutside(field, foreign);
      await trial.assertQuiet();
      const edits = [
        { ...trial.args, [field]: values[1] },
        ...(trial.isOptional(sample) ? [without(trial.args, field)] : []),
      ];
      for (const args of edits) {
        await trial.apply(args);
        await trial.assertHolds({ [field]: foreign }, "An update lost their entries");
      }
    });
  }
}

export async function showsDrift(trial: Trial): Promise<void> {
  const { outsider, stack } = trial;
  await trial.apply(trial.full(1));
  const tells = await trial.oracle.told(trial.target());
  for (const { field, values } of trial.reversible.filter(({ field, values }) => tells(field, values[1]))) {
    await during(`After someone changed ${field} from ${show(values[1])} to ${show(values[0])}`, async () => {
      await trial.editOutside(field, values[0], values[1]);
      const { ops, text } = await trial.writingNothing(() => stack.preview({ refresh: true }));
      demand(ops[NAME] === "update", `A refreshing preview plans "${ops[NAME]}", and should plan an update.`);
      demand(text.includes(field), `The preview does not name the field:\n${text}`);
      await trial.apply(trial.args, { refresh: true });
    });
  }
  await during("After the repairs", () => stack.assertSettled());
  await during("After someone deleted the object", async () => {
    await outsider.delete(trial.target());
    const { ops } = await trial.apply(trial.args, { refresh: true });
    demand(ops[NAME] === "create", `A refreshing up chose "${ops[NAME]}", and should create it again.`);
  });
}

export async function appliesHonestly(trial: Trial): Promise<void> {
  const { spy, stack, server, definition } = trial;
  await trial.apply(trial.full(0));
  const tells = await trial.oracle.told(trial.target());
  for (const { field, values } of trial.inPlace.filter(({ field, values }) => tells(field, values[0]))) {
    await during(`When the server accepts a write of ${field} and ignores it`, async () => {
      spy.aroundUpdate = async () => undefined;
      trial.declare({ ...trial.args, [field]: values[1] });
      const { errors, text } = await trial.upWithoutWaiting();
      spy.aroundUpdate = undefined;
      demand(errors.length > 0, "up succeeded. `read` must report what the server holds, not what was declared.");
      demand(text.includes(field), `The error does not name the field:\n${text}`);
      demand(stack.has(NAME), "The resource is no longer tracked.");
      await trial.apply(trial.args);
    });
  }
  if (!server.inject || definition.lagSeconds === 0) return;
  spy.aroundUpdate = async (send) => {
    await send();
    server.inject?.({ fault: "staleRead", times: 2 });
  };
  const args = { ...trial.args, ...valuesOf(trial.reversible, 0) };
  await during("When reads lag behind a write", () => trial.declare(args).up());
  server.clearFaults?.();
  await stack.assertSettled();
}

export async function upgradesQuietly(trial: Trial): Promise<void> {
  const { subject, server, stack, definition } = trial;
  const earlier = trial.spy.watch(definitionOf(subject.earlier ?? subject.resource));
  const args = Object.fromEntries(Object.entries(trial.full(0)).filter(([name]) => innerField(earlier.root, name)));
  await stack.declare(NAME, earlier, args).up();
  await during("With state from the earlier release", async () => {
    demand(!(await trial.declare(args).preview()).changes[NAME], "A preview plans a change.");
    await trial.assertQuiet();
  });

  await subject.upgradeServer?.(server);
  await during("After the server gained a field", () => trial.assertQuiet());

  const api = definition.api();
  const read: typeof api.read = async (context) => {
    const snapshot = await api.read(context);
    return snapshot && { ...snapshot, values: { ...snapshot.values, addedLater: "the server's default" } };
  };
  const later = define({
    ...definition,
    fields: { ...definition.fields, addedLater: text() },
    api: { ...api, read },
  } as Parameters<typeof define>[0]);
  stack.declare(NAME, later, args);
  await during("With a release that knows one more field", () => trial.assertQuiet());
  await trial.destroy();
}
