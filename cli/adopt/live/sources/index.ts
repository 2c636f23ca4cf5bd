import type { Source } from "../types";

/** By system. Each is loaded only when it is used. */
export const sources: Readonly<Record<string, () => Source>> = {
  awx: () => (require("./awx") as typeof import("./awx")).awxSource,
  vcd: () => (require("./vcd") as typeof import("./vcd")).cloudDirectorSource(false),
  cloudavenue: () => (require("./vcd") as typeof import("./vcd")).cloudDirectorSource(true),
  vra: () => (require("./vra") as typeof import("./vra")).vraSource,
  oci: () => (require("./oci") as typeof import("./oci")).ociSource,
};
