import type { Names } from "./names";

export const aws: Names = { package: "aws" };
