import {
  type Computeds,
  type Description,
  defineResource,
  type Fields,
  type ResourceClass,
  type Rule,
  type Values,
} from "../../kit";
import type { AwxClient } from "./client";
import type { AwxKind, AwxOptions } from "./declarations";
import { respell, type Spellings } from "./spellings";
import { awxSystem } from "./system";

type Described<F extends Fields, O extends Computeds> = Description<AwxClient, F, O, Spellings, unknown>;

interface AwxDescription<F extends Fields, O extends Computeds>
  extends AwxKind,
    Pick<Described<F, O>, "name" | "doc" | "fields" | "outputs" | "rules" | "disposable"> {
  /** The references within which its name is unique. The first is its parent, where its other names are looked up. */
  readonly within?: readonly (keyof NoInfer<F> & string)[];
}

function onlyWithRule(key: string, { onlyWith }: AwxOptions): Rule[] {
  if (!onlyWith) return [];
  const [other, value] = onlyWith;
  const isSet = (given: unknown): boolean =>
    given !== undefined && given !== "" && !(Array.isArray(given) && given.length === 0);
  return [
    {
      on: [key, other],
      problem: (args) => isSet(args[key]) && args[other] !== value && `applies only with ${other}: "${value}"`,
    },
  ];
}

/** A class for the objects of one AWX collection. Its calls follow from its fields, one of which is `name`. */
export function awxResource<F extends Fields, O extends Computeds>(
  description: AwxDescription<F, O>,
): ResourceClass<F, O> {
  const { collection, fields, within, rules = [] } = description;
  const implied = Object.entries(fields).flatMap(([key, { options }]) => onlyWithRule(key, options));
  const references = Object.entries(fields).flatMap(([key, { options }]) => ("refersTo" in options ? key : []));
  return defineResource<AwxClient, F, O, Spellings>({
    ...description,
    system: awxSystem,
    rules: [...rules, ...(implied as Rule<Values<F>>[])],
    unique: { name: "name", within, renamesFreely: true },
    referencedAs: collection,
    respell,
    checksNew: (args, stored) => references.some((key) => typeof args[key] === "string" && args[key] !== stored?.[key]),
    checksUnknowns: true,
    timeoutMinutes: 30,
    lagSeconds: 2,
    api: () => require("./calls").awxCalls(description),
  });
}
