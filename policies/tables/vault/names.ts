import { bridged, referencePage } from "../naming";
import type { Verified } from "../rows";

/** Against Vault 2.0.1. */
export const RUN: Verified = { terraform: "5.9.0", by: "run" };

/** The type token of a resource named as `module/Name`. */
export const token = (name: string): string => bridged("vault", name.replace("/", "."));
export const page = (name: string): string => referencePage("vault", name.replace("index/", ""));
export const issue = (id: number): string => `https://github.com/hashicorp/terraform-provider-vault/issues/${id}`;
