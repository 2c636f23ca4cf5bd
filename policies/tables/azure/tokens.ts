import { bridged, referencePage } from "../naming";
import { ranOn } from "../verified";

export const azure = (name: string): string => bridged("azure", name);
export const docs = (name: string): string => referencePage("azure", name);
export const report = (id: number): string => `https://github.com/hashicorp/terraform-provider-azurerm/issues/${id}`;
export const ran = ranOn("4.74.0");
