import { isDeepStrictEqual } from "node:util";
import * as pulumi from "@pulumi/pulumi";
import { type Field, innerField } from "../../core/schema/field";
import type { Args } from "./subject";
import { demand, during, NAME, show, type Trial, valuesOf } from "./trial";

/** Shorter text turns up in state by chance. */
const SHORTEST_SECRET = 6;

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

const mayHoldPassword = ({ shape }: Field): boolean =>
  shape.kind !== "leaf" || ["text", "any value"].includes(shape.type);

export async function keepsSecrets(trial: Trial): Promise<void> {
  const { stack, server, definition, outsider } = trial;
  const secret = trial.reversible.filter((sample) => {
    const field = innerField(definition.root, sample.field);
    return field && mayHoldPassword(field) && trial.isOptional(sample) && !sample.public;
  });
  const open = Object.fromEntries(
    Object.entries(trial.full(0)).filter(([name]) => !secret.some(({ field }) => field === name)),
  );
  await trial.apply(open);
  const harmless = stack.stateText();
  await trial.destroy();

  const isTelling = (text: string): boolean => text.length >= SHORTEST_SECRET && !harmless.includes(text);
  const assertHidden = (where: string, shown: string): void => {
    for (const { field, values } of secret) {
      const leaked = textsIn(values).find((text) => isTelling(text) && shown.includes(text));
      demand(leaked === undefined, `${where} holds ${show(leaked)}, from the secret ${field}, in clear.`);
    }
  };
  const run = async (command: Promise<{ text: string }>): Promise<void> => {
    assertHidden("The output", (await command).text);
    assertHidden("The state", stack.stateText());
  };
  const declare = (which: 0 | 1): void => {
    const values: Args = valuesOf(secret, which);
    const marked = Object.entries(values).map(([field, value]) => [field, pulumi.secret(value)]);
    trial.declare({ ...open, ...Object.fromEntries(marked) });
    trial.args = { ...open, ...values };
  };

  declare(0);
  await run(stack.up());
  for (const { field, values } of secret) await outsider.edit(trial.target(), field, values[1], values[0]);
  await run(stack.preview({ refresh: true }));
  await run(stack.refresh());
  await run(stack.up());
  declare(1);
  for (const method of ["POST", "PUT", "PATCH"]) {
    server.inject?.({ method, fault: "echo", times: Number.POSITIVE_INFINITY });
    await run(stack.up({ mayFail: true }));
    server.clearFaults?.();
  }
  await run(stack.up());
}

export async function takesNothingOver(trial: Trial): Promise<void> {
  const { stack, definition, base } = trial;
  const theirs = trial.newStack().declare("theirs", definition, base);
  await theirs.up();
  const id = theirs.id("theirs");
  await during("When someone else's object has the same name", async () => {
    const { text } = await trial.declare(base).up({ mayFail: true });
    if (stack.has(NAME)) demand(stack.id(NAME) !== id, `up took over their object ${id}.`);
    else demand(/import/.test(text), `up fails without saying how to import it; give the api a \`find\`.\n${text}`);
    await stack.destroy();
    await trial.assertCount(1);
    await theirs.assertSettled();
  });
  await during("Importing their object", async () => {
    await trial.writingNothing(() => trial.declare(base, { import: id }).up());
    demand(stack.id(NAME) === id, `The stack tracks ${stack.id(NAME)} in place of ${id}.`);
    await trial.assertQuiet();
  });
}

export async function staysWithItsServer(trial: Trial): Promise<void> {
  const { stack, subject } = trial;
  await trial.apply(trial.base);
  const other = await subject.start?.();
  try {
    const { env, config } = trial.newStack(other);
    const requests = other?.requests?.().length;
    // Settings that do not tell two servers apart cannot be pointed at the wrong one.
    if (isDeepStrictEqual([env, config], [stack.env, stack.config])) return;
    Object.assign(stack, { env, config });
    const { errors } = await stack.up({ refresh: true, mayFail: true });
    demand(errors.length > 0, "up ran against another server. The system's `server` must tell servers apart.");
    demand(stack.has(NAME), "Pointing the stack at another server dropped the resource from state.");
    demand(other?.requests?.().length === requests, "The other server was sent a request.");
  } finally {
    await other?.close?.();
  }
}
