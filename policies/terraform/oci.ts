import type { Names } from "./names";

export const oci: Names = { package: "oci" };
