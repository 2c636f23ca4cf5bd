import { bridged, referencePage } from "../naming";
import { ranOn } from "../verified";

export const gcp = (name: string): string => bridged("gcp", name);
export const docs = (name: string): string => referencePage("gcp", name);
export const report = (id: number): string => `https://github.com/hashicorp/terraform-provider-google/issues/${id}`;
export const ran = ranOn("7.33.0");
