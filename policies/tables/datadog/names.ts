import { bridged, referencePage } from "../naming";

export const token = (name: string): string => bridged("datadog", name);
export const page = (name: string): string => referencePage("datadog", name);
export const issue = (id: number): string => `https://github.com/DataDog/terraform-provider-datadog/issues/${id}`;
