import { bridged, referencePage } from "../naming";

export const token = (name: string): string => bridged("cloudflare", name);
export const page = (name: string): string => referencePage("cloudflare", name);
export const issue = (id: number): string => `https://github.com/cloudflare/terraform-provider-cloudflare/issues/${id}`;
