// The calls that a definition makes to its server, as types.
export type * from "./calls";
export type * from "./contexts";
export type * from "./parts";
export type * from "./types";
