import { bridged, referencePage } from "../naming";

export const token = (name: string): string => bridged("datadog", name);
export const page = (name: string): string => referencePage("datadog", name);
