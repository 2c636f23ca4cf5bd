export { UNKNOWN } from "../core/values/unknown";
export * from "../simulators";
export { type CommandOptions, TestStack, type TestStackOptions, type UpOptions } from "./stack/test-stack";
export type { DeclaredArgs, DeclareOptions, Defined, Note, Op, Result } from "./stack/types";
