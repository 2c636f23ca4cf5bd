import {
  type Computeds,
  type Description,
  defineResource,
  type Fields,
  type ResourceClass,
  type Rule,
} from "../../kit";
import type { AwxClient } from "./client";
import type { AwxKind, AwxOptions } from "./declarations";
import { respell, type Spellings } from "./spellings";
import { awxSystem } from "./system";

interface Described<F extends Fields, O extends Computeds>
  extends AwxKind,
    Pick<
      Description<unknown, F, O, object, unknown>,
      "name" | "doc" | "fields" | "outputs" | "rules" | "disposable" | "asksForSecrets" | "mayBePart"
    > {
  /** The references within which its name is unique. The first is its parent, where its other names are looked up. */
  readonly within?: readonly (keyof NoInfer<F> & string)[];
}

function onlyWithRule(key: string, { onlyWith }: AwxOptions): Rule[] {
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
  const { collection, within, rules = [] } = described;
  const fields = Object.entries(described.fields);
  const references = fields.flatMap(([key, { shape }]) => (shape.kind === "leaf" && shape.target ? key : []));
  return defineResource<AwxClient, F, O, Spellings>({
    ...described,
    system: awxSystem,
    rules: [...rules, ...(fields.flatMap(([key, { options }]) => onlyWithRule(key, options)) as typeof rules)],
    unique: { name: "name", within, renamesFreely: true },
    referencedAs: collection,
    respell,
    checksNew: (args, stored) => references.some((key) => typeof args[key] === "string" && args[key] !== stored?.[key]),
    checksUnknowns: true,
    timeoutMinutes: 30,
    lagSeconds: 2,
    api: () => require("./calls").awxCalls(described),
  });
}
