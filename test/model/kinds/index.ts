import { group, host, inventory, source } from "./awx";
import { credential, organization, project, template } from "./awx-jobs";
import { deployment } from "./deployment";
import { instance } from "./instance";
import type { Kind, KindName } from "./kind";
import { independentDisk, vapp } from "./vapp";
import { vm } from "./vm";

export * from "./kind";

export const KINDS: Record<KindName, Kind> = {
  inventory,
  host,
  group,
  source,
  organization,
  credential,
  project,
  template,
  vm,
  vapp,
  independentDisk,
  deployment,
  instance,
};

export const KIND_NAMES = Object.keys(KINDS) as KindName[];

export const hasKeys = (kind: KindName): boolean => KINDS[kind].fields.includes("k1");

export const typeOf = (className: string): string => `pulumi-nodejs:dynamic/${className.replace(".", ":")}`;

export const kindOfType = (type: string): KindName | undefined =>
  KIND_NAMES.find((name) => KINDS[name].classes.some((each) => typeOf(each.name) === type));
