import type { ValueMap } from "../values/value";
import type { AnyTypes, Current } from "./api";

/** An object as last read. */
export interface Reading extends Current<AnyTypes> {
  readonly live: ValueMap;
}
