// Declaring fields and rules.
export { computed } from "../../core/lifecycle/definition";
export {
  document,
  type ListOptions,
  list,
  type MapOptions,
  type MembersOptions,
  map,
  members,
  object,
  set,
} from "../../core/schema/collections";
export {
  type Args,
  type ChangeContext,
  type Declared,
  declare,
  type Effect,
  type Field,
  type FieldOptions,
  type Fields,
  fieldAt,
  innerField,
  type Leaf,
  type Names,
  type Reported,
  UNREPORTED,
  type Values,
  type Wire,
} from "../../core/schema/field";
export { caseless, instant, ipAddress } from "../../core/schema/formats";
export { brokenRules, type Problem, type Rule } from "../../core/schema/parse";
export {
  anyValue,
  boolean,
  choice,
  identifier,
  integer,
  type NumberOptions,
  number,
  parseNumber,
  reference,
  type TextOptions,
  text,
  wrongType,
} from "../../core/schema/scalars";
export { nearest } from "../../core/schema/suggest";
export { fromWire, snakeCase, toWire, type WireStyle } from "../../core/schema/wire";
