import { bridged, referencePage } from "../naming";

export const token = (name: string): string => bridged("github", name);
export const page = (name: string): string => referencePage("github", name);
export const issue = (id: number): string => `https://github.com/integrations/terraform-provider-github/issues/${id}`;
