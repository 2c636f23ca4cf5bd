export { checkDialects, dialectNames } from "./dialects";
export type { CannedAnswer, Chaos, Fault, FaultRule, Interceptor } from "./faults";
export type { Scheduler } from "./scheduler";
export { Scratch } from "./scratch";
export { openSeed } from "./seed-file";
export { startSimulator } from "./start";
export type * from "./types";
