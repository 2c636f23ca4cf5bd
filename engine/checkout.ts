import { resolve } from "node:path";

/** The root of this repository. */
export const CHECKOUT: string = resolve(__dirname, "..");
