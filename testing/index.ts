export { UNKNOWN } from "../core/values/unknown";
export * from "../simulators";
export { type ConformanceCheck, checkConformance, conformanceChecks } from "./conformance";
export type { Sample, Samples, Subject, TestServer } from "./conformance/subject";
export { type CommandOptions, TestStack, type TestStackOptions, type UpOptions } from "./stack/test-stack";
export type { DeclaredArgs, DeclareOptions, Defined, Message, Message as Note, Op, Result } from "./stack/types";
