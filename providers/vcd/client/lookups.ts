import { nearest, now, SteadyError } from "../../../kit";
import type { VcdClient } from "./client";
import { requireUuid, urnOf, uuidOf, vdcPath } from "./ids";
import type { QueryRecord } from "./query";
import { unlessForbidden } from "./replies";
import { needing, type Right, theRights } from "./rights";
import { compareVersions } from "./versions";
import { childOf, childrenOf, hasType, linkOf, type Xml } from "./xml";

export interface Vdc {
  readonly id: string;
  readonly href: string;
  readonly name: string;
  /** The organization's name. */
  readonly org: string;
  readonly body: Xml;
  readonly readAt: number;
}

export interface TemplateChoice {
  readonly vappTemplateId?: string;
  readonly catalogName?: string;
  readonly templateName?: string;
  readonly vmNameInTemplate?: string;
}

export interface Template {
  readonly id: string;
  readonly catalog: string | undefined;
  readonly name: string;
  /** The chosen VM within the template. */
  readonly vm: Xml;
}

export interface Policy {
  readonly id: string;
  readonly href: string;
  readonly name: string;
  readonly cpuCount?: number;
  readonly coresPerSocket?: number;
  readonly memory?: number;
  readonly isSizingOnly?: boolean;
  /** This user may not view policies, so only the id is known. */
  readonly isUnread?: boolean;
}

type PolicyBody = Omit<Policy, "href">;

const MOST_NAMES_LISTED = 8;
/** Other resources of the same run make and replace vApps, so a VDC's list of them is trusted only this long. */
const VAPP_LIST_STANDS_MS = 5000;

const isUrn = (text: string): boolean => /^urn:vcloud:/i.test(text);
const namesOf = (all: readonly { readonly name?: string }[]): string[] => all.flatMap(({ name }) => name ?? []);
const attrsOf = (all: readonly Xml[]): QueryRecord[] => all.map(({ attrs }) => attrs);

/** The server has answered, and what an argument names is not there, or not just once. */
class Missing extends SteadyError {}

export function unlessMissing<T>(lookUp: Promise<T>): Promise<T | undefined> {
  return lookUp.catch((error: unknown) => (error instanceof Missing ? undefined : Promise.reject(error)));
}

/** @param rights those without which the server would leave the object out of its lists */
function missing(
  field: string,
  kind: string,
  name: string,
  where: string,
  known: readonly string[],
  rights: readonly Right[] = [],
): SteadyError {
  const names = [...new Set(known)].sort();
  const listed = names.length === 0 ? "; this user sees none" : `; this user sees "${names.join('", "')}"`;
  const hint = names.length > MOST_NAMES_LISTED ? nearest(name, names) : listed;
  const unless = rights.length === 0 ? "" : ` To see one may take ${theRights(...rights)}.`;
  return new Missing(`${field}: there is no ${kind} "${name}"${where && ` in ${where}`}${hint}.${unless}`);
}

function ambiguous(field: string, name: string, ids: readonly string[], remedy: string): SteadyError {
  return new Missing(`${field}: "${name}" is the name of ${ids.join(" and ")}. ${remedy}`);
}

async function orgNameOf(client: VcdClient, vdc: Xml): Promise<string> {
  const { name, href } = linkOf(vdc, "up", "org")?.attrs ?? {};
  if (name || !href) return name || client.org;
  const path = `/api/org/${requireUuid("org", href)}`;
  return client.lookups.once(["org", path], async () => (await client.get(path)).attrs.name ?? client.org);
}

/** @param org the organization's name, if it is known already */
export function vdcAt(client: VcdClient, href: string, org?: string): Promise<Vdc> {
  const path = vdcPath(href);
  return client.lookups.once(["vdc", path], async () => {
    const body = await client.get(path);
    const place = { id: urnOf("vdc", path), href: client.href(path), name: body.attrs.name ?? "" };
    return { ...place, body, readAt: now(), org: org ?? (await orgNameOf(client, body)) };
  });
}

export function findVdc(client: VcdClient, org: string | undefined, vdc: string | undefined): Promise<Vdc> {
  const orgName = org ?? client.org;
  const name = vdc ?? client.vdc;
  return client.lookups.once(["vdc named", orgName, name], async () => {
    if (name !== undefined && isUrn(name)) {
      const found = await unlessForbidden(vdcAt(client, name));
      if (found) return found;
      throw new Missing(`vdc: the VDC ${name} does not exist, or this user may not see it.`);
    }
    const [record] = name === undefined ? [] : await client.query("orgVdc", { name, orgName });
    if (record?.href) return vdcAt(client, record.href, orgName);
    const all = await client.query("orgVdc", {});
    const own = namesOf(all.filter((other) => other.orgName === orgName));
    if (own.length === 0 && all.length > 0) {
      const orgs = all.flatMap((other) => other.orgName ?? []);
      throw missing("org", "organization", orgName, "", orgs);
    }
    if (name !== undefined) throw missing("vdc", "VDC", name, `the organization "${orgName}"`, own);
    const example = own.length === 0 ? "" : `, such as "${own[0]}"`;
    throw new SteadyError(`vdc: required, since the provider's settings name no VDC. Give one${example}.`);
  });
}

export function vappsIn(vdc: Xml): QueryRecord[] {
  return attrsOf(childrenOf(vdc, "ResourceEntities", "ResourceEntity").filter((entity) => hasType(entity, "vApp")));
}

/** The vApp's URN. */
export async function findVapp(client: VcdClient, vdc: Vdc, nameOrUrn: string): Promise<string> {
  const matches = ({ name, href = "" }: QueryRecord): boolean =>
    isUrn(nameOrUrn) ? uuidOf(href) === uuidOf(nameOrUrn) : name === nameOrUrn;
  const isRecent = now() - vdc.readAt < VAPP_LIST_STANDS_MS;
  const known = isRecent ? vappsIn(vdc.body) : [];
  const vapps = known.some(matches) ? known : vappsIn(await client.get(vdc.href));
  const ids = vapps.filter(matches).map(({ href = "" }) => urnOf("vapp", href));
  if (ids.length > 1) throw ambiguous("vappName", nameOrUrn, ids, "Give the id instead.");
  if (!ids[0]) throw missing("vappName", "vApp", nameOrUrn, `the VDC "${vdc.name}"`, namesOf(vapps));
  return ids[0];
}

/** Catalogs that other organizations share can have the name of one's own, which then wins. */
async function inOwnCatalog(client: VcdClient, records: QueryRecord[], name: string): Promise<QueryRecord[]> {
  const catalogs = await client.query("catalog", { name, orgName: client.org });
  const own = new Set(catalogs.map(({ href = "" }) => uuidOf(href)));
  const kept = records.filter(({ catalog = "" }) => own.has(uuidOf(catalog)));
  return kept.length > 0 ? kept : records;
}

async function templateNamed(client: VcdClient, catalogName: string | undefined, name: string): Promise<QueryRecord> {
  const scope: QueryRecord = catalogName === undefined ? {} : { catalogName };
  const named = await client.query("vAppTemplate", { ...scope, name });
  const found = named.length > 1 && catalogName ? await inOwnCatalog(client, named, catalogName) : named;
  if (found.length > 1) {
    const ids = found.map(({ href = "" }) => urnOf("vapptemplate", href));
    throw ambiguous("templateName", name, ids, "Choose one with vappTemplateId.");
  }
  if (found[0]) return found[0];
  const others = namesOf(await client.query("vAppTemplate", scope));
  if (catalogName !== undefined && others.length === 0) {
    const catalogs = namesOf(await client.query("catalog", {}));
    if (!catalogs.includes(catalogName))
      throw missing("catalogName", "catalog", catalogName, "", catalogs, ["catalogs", "publishedCatalogs"]);
  }
  throw missing(
    "templateName",
    "template",
    name,
    catalogName ? `the catalog "${catalogName}"` : "any catalog",
    others,
    others.length === 0 ? ["templates"] : [],
  );
}

export async function findTemplate(client: VcdClient, choice: TemplateChoice): Promise<Template> {
  const { vappTemplateId, catalogName, templateName = "", vmNameInTemplate } = choice;
  const key = ["template", vappTemplateId || [catalogName, templateName]];
  const { body, ...template } = await client.lookups.once(key, async () => {
    const named = vappTemplateId
      ? undefined
      : await needing(["templates", "catalogs"], templateNamed(client, catalogName, templateName));
    const id = urnOf("vapptemplate", vappTemplateId || (named?.href ?? ""));
    const body = await unlessForbidden(client.get(`/api/vAppTemplate/vappTemplate-${uuidOf(id)}`));
    if (!body) {
      const field = named ? "templateName" : "vappTemplateId";
      throw new Missing(
        `${field}: the template ${id} does not exist, or this user may not see it. That takes ${theRights("templates")}.`,
      );
    }
    const name = body.attrs.name ?? templateName;
    const records = named ? [named] : ((await unlessForbidden(client.query("vAppTemplate", { name }))) ?? []);
    return { id, name, catalog: records.find(({ href = "" }) => uuidOf(href) === uuidOf(id))?.catalogName, body };
  });
  const vms = childrenOf(body, "Children", "Vm");
  const vm = vmNameInTemplate ? vms.find(({ attrs }) => attrs.name === vmNameInTemplate) : vms[0];
  if (vm) return { ...template, vm };
  const where = `the template "${template.name}"`;
  if (vmNameInTemplate) throw missing("vmNameInTemplate", "VM", vmNameInTemplate, where, namesOf(attrsOf(vms)));
  throw new SteadyError(`${vappTemplateId ? "vappTemplateId" : "templateName"}: ${where} holds no VM.`);
}

/** The profile's href. */
export function findStorageProfile(vdc: Vdc, name: string): string {
  const profiles = attrsOf(childOf(vdc.body, "VdcStorageProfiles")?.children ?? []);
  const href = profiles.find((profile) => profile.name === name)?.href;
  if (!href) throw missing("storageProfile", "storage profile", name, `the VDC "${vdc.name}"`, namesOf(profiles));
  return href;
}

/** Oldest first. */
export function hardwareVersionsOf({ body }: Vdc): string[] {
  const offered = childrenOf(body, "Capabilities", "SupportedHardwareVersions", "SupportedHardwareVersion");
  return offered.map(({ attrs, text }) => attrs.name ?? text.trim()).sort(compareVersions);
}

/** The policy that the VDC gives a VM which has no other. */
export function defaultPolicyOf({ body }: Vdc): string | undefined {
  const { id, href } = childOf(body, "DefaultComputePolicy")?.attrs ?? {};
  const given = id || href;
  return given && urnOf("vdcComputePolicy", given);
}

const policyPath = (id: string): string => `/cloudapi/2.0.0/vdcComputePolicies/${urnOf("vdcComputePolicy", id)}`;

export function policiesOf(client: VcdClient, vdc: Vdc): Promise<PolicyBody[]> {
  return needing(["viewPolicies"], client.listJson(`/cloudapi/2.0.0/vdcs/${vdc.id}/computePolicies`));
}

/** The server refuses alike a policy that does not exist and a user who may view none. The VDC's list tells which. */
async function policyWithId(client: VcdClient, vdc: Vdc, field: string, id: string): Promise<PolicyBody> {
  const policy = await unlessForbidden(client.getJson<PolicyBody>(policyPath(id)));
  if (policy) return policy;
  const all = await unlessForbidden(policiesOf(client, vdc));
  const listed = all ? all.find((other) => uuidOf(other.id) === uuidOf(id)) : { id, name: id, isUnread: true };
  if (!listed) throw new Missing(`${field}: the policy ${id} does not exist, or this user may not see it.`);
  return listed;
}

async function policyNamed(client: VcdClient, vdc: Vdc, field: string, name: string): Promise<PolicyBody> {
  const all = await policiesOf(client, vdc);
  const named = all.filter((policy) => policy.name === name);
  const fitting = named.filter(({ isSizingOnly }) => Boolean(isSizingOnly) === /sizing/i.test(field));
  const found = fitting.length > 0 ? fitting : named;
  const ids = found.map(({ id }) => id);
  if (ids.length > 1) throw ambiguous(field, name, ids, "Give the id instead.");
  if (!found[0]) throw missing(field, "policy", name, `the VDC "${vdc.name}"`, namesOf(all));
  return found[0];
}

/** @param field the argument that names the policy, for messages */
export function findPolicy(client: VcdClient, vdc: Vdc, field: string, nameOrUrn: string): Promise<Policy> {
  return client.lookups.once(["policy", vdc.id, field, nameOrUrn], async () => {
    const policy = await (isUrn(nameOrUrn) ? policyWithId : policyNamed)(client, vdc, field, nameOrUrn);
    return {
      ...policy,
      href: client.href(policyPath(policy.id)),
      // The server says null for what the policy leaves open.
      cpuCount: policy.cpuCount ?? undefined,
      coresPerSocket: policy.coresPerSocket ?? undefined,
      memory: policy.memory ?? undefined,
    };
  });
}

export interface IndependentDisk {
  readonly href: string;
  /** A VM has it, and no other can. */
  readonly isTaken: boolean;
}

/** It is never cached, as the same run may replace the disk. */
export async function findDisk(client: VcdClient, vdc: Vdc, name: string): Promise<IndependentDisk> {
  const records = await needing(["viewDisks"], client.query("disk", { name, vdc: vdc.id }));
  const ids = records.map(({ href = "" }) => urnOf("disk", href));
  if (ids.length > 1) throw ambiguous("disks", name, ids, "Rename one of them.");
  const { href, isAttached, isShareable } = records[0] ?? {};
  if (href) return { href, isTaken: isAttached === "true" && isShareable !== "true" };
  const others = namesOf(await client.query("disk", { vdc: vdc.id }));
  throw missing(
    "disks",
    "independent disk",
    name,
    `the VDC "${vdc.name}"`,
    others,
    others.length === 0 ? ["viewDisks"] : [],
  );
}
