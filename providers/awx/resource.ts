import {
  type Computeds,
  type Description,
  defineResource,
  type Fields,
  type ResourceClass,
  type Rule,
  snakeCase,
  type Values,
} from "../../kit";
import type { AwxClient } from "./client";
import type { AwxField, AwxKind, Model } from "./declarations";
import { respell, type Spellings } from "./spellings";
import { awxSystem } from "./system";

type Declaring = "name" | "doc" | "fields" | "outputs" | "rules" | "disposable";

interface Described<F extends Fields, O extends Computeds>
  extends AwxKind,
    Pick<Description<AwxClient, F, O, Spellings, unknown>, Declaring> {
  /** The references within which its name is unique. The first is its parent, where its other names are looked up. */
  readonly within?: readonly (keyof NoInfer<F> & string)[];
}

function onlyWithRule({ key, onlyWith }: AwxField): Rule[] {
  if (!onlyWith) return [];
  const [other, value] = onlyWith;
  const problem: Rule["problem"] = ({ [key]: given = "", [other]: actual }) =>
    (Array.isArray(given) ? given.length > 0 : given !== "") &&
    actual !== value &&
    `applies only with ${other}: "${value}"`;
  return [{ on: [key, other], problem }];
}

/** A class for the objects of one AWX collection. Its calls follow from its fields, one of which is `name`. */
export function awxResource<F extends Fields, O extends Computeds>(described: Described<F, O>): ResourceClass<F, O> {
  const { collection: owner, noun, fields: declarations, rules = [] } = described;
  const fields = Object.entries(declarations).map(([key, { options }]): AwxField => {
    const column = typeof options.wire === "string" ? options.wire : snakeCase(key);
    return { refersTo: "", ...options, key, column, owner, noun };
  });
  const within = (described.within ?? []).flatMap((name) => fields.filter(({ key }) => key === name));
  const model: Model = { ...described, declarations, fields, within };
  return defineResource<AwxClient, F, O, Spellings>({
    ...described,
    system: awxSystem,
    rules: [...rules, ...(fields.flatMap(onlyWithRule) as Rule<Values<F>>[])],
    unique: { name: "name", within: described.within, renamesFreely: true },
    referencedAs: owner,
    respell,
    checksNew: (args, stored) =>
      fields.some(({ key, refersTo }) => refersTo && typeof args[key] === "string" && args[key] !== stored?.[key]),
    checksUnknowns: true,
    timeoutMinutes: 30,
    lagSeconds: 2,
    api: () => require("./calls").awxCalls(model),
  });
}
