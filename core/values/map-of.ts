import { isMap, type ValueMap } from "./value";

/** The value if it is a map, and else an empty one. */
export const mapOf = (value: unknown): ValueMap => (isMap(value) ? value : {});
