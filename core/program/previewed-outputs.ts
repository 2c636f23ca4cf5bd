// The engine previews the outputs of a dynamic resource that changes as its checked inputs, and takes every output that
// is missing for unknown. The class knows better, and tells dependents.

import * as pulumi from "@pulumi/pulumi";
import { decodeInputRecord, isStoredState, META, withoutInternals } from "../dynamic-host/codec";
import { currentProgram } from "../dynamic-host/program";
import { outputNames, type Registration } from "../dynamic-host/registration";
import { lazy } from "../lazy";
import type { Definition } from "../lifecycle/definition";
import { unpackInputs } from "../lifecycle/inputs";
import { secretPlaces } from "../lifecycle/secrets";
import { isBlock, previewOutputs, withRefreshed } from "../lifecycle/stable-outputs";
import type { Field } from "../schema/field";
import { UNKNOWN } from "../values/unknown";
import type { Value, ValueMap } from "../values/value";
import { applyAlways } from "./apply-always";

type Output = pulumi.Output<unknown>;

/** Gives what dependents see of one output. */
type Answer = (name: string) => Promise<unknown>;

/** The value in clear, with the engine's mark for each unknown part. */
async function plainValue(output: Output): Promise<Value | undefined> {
  const value = await new Promise((resolve) => applyAlways(output, resolve));
  return (await pulumi.runtime.serializeProperties("preview", { value })).value;
}

/** @param fromEngine the resource's outputs as the SDK made them */
async function answerFor(
  definition: Definition,
  { props, secrets }: Registration,
  fromEngine: Readonly<Record<string, Output>>,
  record: unknown,
): Promise<Answer> {
  const engines = (name: string): Output => fromEngine[name] as Output;
  const isDeclared = (name: string): boolean => (props[name] ?? undefined) !== undefined;
  // Nothing changes, so what the stored outputs lack will not come.
  if (isStoredState(record))
    return async (name) =>
      isDeclared(name) || (await plainValue(engines(name))) !== UNKNOWN ? engines(name) : undefined;
  const { key, refreshed } = decodeInputRecord({ [META]: typeof record === "string" ? record : "" });
  // The provider has checked nothing, as under Pulumi's mocks or while its own settings are unknown.
  if (key === undefined || key === UNKNOWN) return async (name) => engines(name);

  const inputs: ValueMap = { [META]: record as string };
  const names = Object.keys({ ...definition.fields, ...withoutInternals(props as ValueMap) });
  for (const name of names.filter((one) => one in fromEngine)) {
    const value = await plainValue(engines(name));
    if (value !== undefined && (value !== UNKNOWN || isDeclared(name))) inputs[name] = value;
  }
  const { args } = unpackInputs(definition, inputs);
  // A known id proves that there is a checkpoint to read.
  const id = await plainValue(engines("id"));
  const stack = typeof id === "string" && id !== UNKNOWN ? await currentProgram().stack() : undefined;
  const stored = stack?.withId(String(id)).find(({ token, state }) => token === definition.token && state.key === key);
  const state = stored && withRefreshed(stored.state, refreshed?.parts);
  const preview = previewOutputs(definition, args, state);
  const marked = [...(state?.secrets ?? []), ...(await secrets())];
  const secret = secretPlaces(definition, { applied: args, ...state, secrets: marked }, state?.outputs ?? {});

  return async (name) => {
    const value = preview(name);
    const known = value === undefined ? undefined : pulumi.runtime.deserializeProperty(value);
    const isSecret = secret.some(([first]) => first === name) || (await pulumi.isSecret(engines(name)));
    return isSecret && value !== undefined ? pulumi.secret(known) : known;
  };
}

const isOutputAsGiven = (field: Field): boolean =>
  !isBlock(field) && !(field.shape.kind === "leaf" && field.shape.shortForm);

/** Replaces outputs of a resource in a preview. Each is made on first use, so one that nobody reads costs nothing. */
export function mendPreview(resource: pulumi.CustomResource, definition: Definition, registration: Registration): void {
  const fromEngine = { ...resource } as unknown as Record<string, Output>;
  const answer = lazy(() =>
    applyAlways(pulumi.unsecret(fromEngine[META] as Output), (record) =>
      answerFor(definition, registration, fromEngine, record),
    ),
  );
  // A transformation may have dropped some.
  for (const name of outputNames(definition).filter((output) => output in fromEngine && META in fromEngine)) {
    const field = definition.fields[name];
    if (field && registration.props[name] !== undefined && isOutputAsGiven(field)) continue;
    let output = lazy((): unknown => answer().apply((give) => give(name)));
    Object.defineProperty(resource, name, {
      get: () => output(),
      set(value: unknown) {
        output = () => value;
      },
    });
  }
}
