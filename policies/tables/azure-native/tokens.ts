import { referencePage } from "../naming";

export const native = (name: string): string => `azure-native:${name.replace(".", ":")}`;
export const docs = (name: string): string => referencePage("azure-native", name);
export const report = (id: number): string => `https://github.com/pulumi/pulumi-azure-native/issues/${id}`;
