// What a resource's calls work with.
export { InvalidValue, OutOfSight, SteadyError, Taken, Untracked } from "../../core/errors";
export { now, pause } from "../../core/http/clock";
export { Deadline, describeDuration } from "../../core/http/deadline";
export { backOffFromRace, merging, StaleWrite } from "../../core/http/merging";
export { collectPages, type Page } from "../../core/http/paging";
export { ReadAhead } from "../../core/http/read-ahead";
export { Backoff, type Retryable } from "../../core/http/retry";
export { withDeadline } from "../../core/http/scope";
export {
  FRESH_MS,
  fromSharedList,
  RangeReads,
  ScopeReads,
  type ScopeReadsOptions,
  SharedReads,
} from "../../core/http/shared-reads";
export { inTurn } from "../../core/http/turns";
export { currentOperation, type Probe, type WaitOptions, waitFor } from "../../core/http/wait";
export { lazy } from "../../core/lazy";
export type {
  AnyTypes,
  Api,
  ApiTypes,
  Change,
  CheckDeleteContext,
  CheckNewContext,
  Context,
  CreateContext,
  Current,
  DeleteContext,
  LookUpContext,
  Neighbours,
  Part,
  Parts,
  ReadContext,
  RemainsContext,
  SecretsContext,
  SetAsideContext,
  Snapshot,
  UpdateContext,
  ValidateContext,
} from "../../core/lifecycle/api";
export type { Computed, Computeds, Definition, Description, TypesOf } from "../../core/lifecycle/definition";
export { asideName } from "../../core/lifecycle/replacement/set-aside";
export { Lookups } from "../../core/lookups";
export type { ArgsOf, OptionalOutput, Resource, ResourceArgs, ResourceClass } from "../../core/program/resource-types";
