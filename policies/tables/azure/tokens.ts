import { bridged, page } from "../gcp/tokens";

export const azure = (name: string): string => bridged("azure", name);
export const docs = (name: string): string => page("azure", name);
export const report = (id: number): string => `https://github.com/hashicorp/terraform-provider-azurerm/issues/${id}`;
