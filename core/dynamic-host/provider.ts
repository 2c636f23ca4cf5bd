import type { dynamic } from "@pulumi/pulumi";
import { SteadyError } from "../errors";
import { check } from "../lifecycle/check/check";
import type { Definition } from "../lifecycle/definition";
import { inheritedState } from "../lifecycle/delegation";
import { diff } from "../lifecycle/diff/diff";
import { PartialFailure } from "../lifecycle/failures";
import { type FormerClass, planInheritance, planTakeover, takeOver } from "../lifecycle/identity/takeover";
import { type Inputs, unpackInputs } from "../lifecycle/inputs";
import { get, refresh } from "../lifecycle/read";
import { withTarget } from "../lifecycle/replacement/target";
import { secretPlaces } from "../lifecycle/secrets";
import type { Session } from "../lifecycle/session";
import type { State } from "../lifecycle/state";
import { create } from "../lifecycle/write/create";
import { remove } from "../lifecycle/write/remove";
import { update } from "../lifecycle/write/update";
import { documentNames } from "../schema/documents";
import type { ValueMap } from "../values/value";
import {
  decodeRequest,
  decodeState,
  encodeInputRecord,
  encodeState,
  encodeValues,
  META,
  withoutInternals,
} from "./codec";
import { loaderFor, tokenIn } from "./loader";
import { packable } from "./packing";

export type ResourceProvider = Required<dynamic.ResourceProvider<ValueMap, ValueMap>>;

/** The lifecycle, behind the calls that the dynamic host makes. */
export function toProvider(session: Session, definition: Definition): ResourceProvider {
  const toPack = (state: State, olds: ValueMap): string[] =>
    packable(documentNames(definition.fields), olds, state.outputs);
  const outputsOf = (state: State, olds: ValueMap = {}): ValueMap =>
    encodeState(state, secretPlaces(definition, state, state.outputs), toPack(state, olds));

  /** The dynamic host keeps the object of an error that has these three properties, but adds no loader to it. */
  const keepingPartial = (writing: Promise<State>): Promise<State> =>
    writing.catch((error: unknown) => {
      if (!(error instanceof PartialFailure)) throw error;
      const properties = { ...outputsOf(error.state), __provider: loaderFor(definition.token) };
      throw Object.assign(error, { id: error.state.id, properties, reasons: [error.message] });
    });

  const advising = <T>({ key }: Inputs, work: Promise<T>): Promise<T> =>
    work.catch((error: unknown) => {
      if (error instanceof SteadyError) error.message = withTarget(error.message, session.plan(key));
      throw error;
    });

  /** With an alias of another type, the stored outputs are those of the class that tracked the object before. */
  const formerClass = (id: string, olds: ValueMap): FormerClass | undefined => {
    const token = tokenIn(olds);
    if (token === definition.token) return undefined;
    return token === undefined ? { id } : { id, token, state: decodeState(olds) };
  };

  return {
    // Other calls can overtake this one, so it must not wait for anything.
    configure: async ({ config }) => {
      session.config = config;
    },

    async check(olds, news) {
      const request = decodeRequest(news);
      if (!request)
        throw new SteadyError(`A transform has removed the input ${META}. Let it pass on all that it does not change.`);
      return check(session, definition, request, olds, withoutInternals(news));
    },

    async diff(id, olds, news) {
      const [inputs, former] = [unpackInputs(definition, news), formerClass(id, olds)];
      const inherited = inheritedState(session, definition, id, olds, inputs);
      if (inherited) return planInheritance(session, definition, inherited, inputs);
      return former
        ? planTakeover(session, definition, former, inputs)
        : advising(inputs, diff(session, definition, decodeState(olds), inputs));
    },

    async read(id, props = {}) {
      const request = decodeRequest(props);
      if (request) {
        const state = await get(session, definition, request, props);
        return { id: state.id, props: outputsOf(state) };
      }
      const found = await refresh(session, definition, decodeState(props));
      if (!found) return {};
      const { state, inputs } = found;
      const encoded = inputs && {
        ...encodeValues(inputs.args, secretPlaces(definition, state, inputs.args), toPack(state, props)),
        ...encodeInputRecord(inputs.record),
      };
      return { id, props: outputsOf(state, props), ...(encoded && { inputs: encoded }) };
    },

    async create(news) {
      const inputs = unpackInputs(definition, news);
      const state = await keepingPartial(advising(inputs, create(session, definition, inputs)));
      return { id: state.id, outs: outputsOf(state) };
    },

    async update(id, olds, news) {
      const [inputs, former] = [unpackInputs(definition, news), formerClass(id, olds)];
      const inherited = inheritedState(session, definition, id, olds, inputs);
      const writing =
        former && !inherited
          ? takeOver(session, definition, former, inputs)
          : update(session, definition, inherited ?? decodeState(olds), inputs);
      return { outs: outputsOf(await keepingPartial(advising(inputs, writing)), olds) };
    },

    delete: async (_id, olds) => remove(session, definition, decodeState(olds)),
  };
}
