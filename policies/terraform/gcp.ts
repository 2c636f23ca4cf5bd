import type { Names } from "./names";

export const gcp: Names = { package: "google" };
