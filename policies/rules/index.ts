import { addressForm } from "./address-form";
import { controllerOwned } from "./controller-owned";
import { doubleOwner } from "./double-owner";
import { emptyValue } from "./empty-value";
import { ignoredField } from "./ignored-field";
import { ineffectiveIgnore } from "./ineffective-ignore";
import { inlineAndStandalone } from "./inline-and-standalone";
import { letterCase } from "./letter-case";
import { observedDiff } from "./observed-diff";
import { referenceAlias } from "./reference-alias";
import type { Rule } from "./rule";
import { serializedDocument } from "./serialized-document";
import { serverDefault } from "./server-default";
import { setAsList } from "./set-as-list";
import { textFraming } from "./text-framing";
import { unitForm } from "./unit-form";
import { unreturnedField } from "./unreturned-field";
import { volatileInput } from "./volatile-input";

export type { Rule };

/** Remedies are made in this order, so the members of a list are respelled before its repeats are dropped. */
export const rules: readonly Rule[] = [
  letterCase,
  addressForm,
  unitForm,
  serializedDocument,
  textFraming,
  setAsList,
  emptyValue,
  referenceAlias,
  serverDefault,
  unreturnedField,
  ignoredField,
  inlineAndStandalone,
  doubleOwner,
  controllerOwned,
  volatileInput,
  ineffectiveIgnore,
  observedDiff,
];
