import type { Names } from "./names";

export const azure: Names = { package: "azurerm" };
