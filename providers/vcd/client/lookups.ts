import { nearest, now, SteadyError } from "../../../kit";
import type { VcdClient } from "./client";
import { nextVdc } from "./documents";
import { isSameId, orgPath, urnOf, uuidOf, vdcPath } from "./ids";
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
  /** When `body` was read. Once this process has changed its list of vApps, that counts as long ago. */
  readAt: number;
}

type TemplateChoice = Partial<Record<"vappTemplateId" | "catalogName" | "templateName" | "vmNameInTemplate", string>>;

/** `vm` is the chosen VM within the template. */
export type Template = Readonly<{ id: string; catalog: string | undefined; name: string; vm: Xml }>;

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
type Named = { readonly name?: string | undefined };

const MOST_NAMES_LISTED = 8;
/** Other resources of the same run make and replace vApps, so a VDC's list of them is trusted only this long. */
const VAPP_LIST_STANDS_MS = 5000;

const isUrn = (text: string): boolean => /^urn:vcloud:/i.test(text);
const attrsOf = (all: readonly Xml[]): QueryRecord[] => all.map(({ attrs }) => attrs);
const inVdc = ({ name }: Vdc): string => ` in the VDC "${name}"`;

/** The server has answered, and what an argument names is not there, or not just once. */
export class Missing extends SteadyError {
  /** Whether any other user would get the same answer. */
  isCertain = false;
}

const certain = (error: Missing): Missing => Object.assign(error, { isCertain: true });

export function unlessMissing<T>(lookUp: Promise<T>): Promise<T | undefined> {
  return lookUp.catch((error: unknown) => (error instanceof Missing ? undefined : Promise.reject(error)));
}

/** @param rights those without which the server would leave the object out of its lists */
function missing(field: string, kind: string, name: string, where: string, known: Named[], rights?: Right[]): Missing {
  const names = [...new Set(known.flatMap((other) => other.name ?? []))].sort();
  const listed = names.length === 0 ? "; this user sees none" : `; this user sees "${names.join('", "')}"`;
  const hint = names.length > MOST_NAMES_LISTED ? nearest(name, names) : listed;
  const unless = rights ? ` To see one may take ${theRights(...rights)}.` : "";
  return new Missing(`${field}: there is no ${kind} "${name}"${where}${hint}.${unless}`);
}

const unreadable = (field: string, what: string, advice = ""): Missing =>
  new Missing(`${field}: the ${what} does not exist, or this user may not see it.${advice}`);

export function assertOne(field: string, name: string, ids: readonly string[], remedy = "Give the id instead."): void {
  if (ids.length > 1) throw certain(new Missing(`${field}: "${name}" is the name of ${ids.join(" and ")}. ${remedy}`));
}

const idsOf = (kind: string, records: QueryRecord[]): string[] => records.map(({ href }) => urnOf(kind, href));

async function orgNameOf(client: VcdClient, vdc: Xml): Promise<string> {
  const { name, href } = linkOf(vdc, "up", "org")?.attrs ?? {};
  if (name || !href) return name || client.options.org;
  const org = await client.lookups.once(["org", orgPath(href)], () => client.get(orgPath(href)));
  return org.attrs.name ?? client.options.org;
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

export function findVdc(client: VcdClient, org = client.options.org, name = client.options.vdc): Promise<Vdc> {
  return client.lookups.once(["vdc named", org, name], async () => {
    if (name !== undefined && isUrn(name))
      return (await unlessForbidden(vdcAt(client, name))) ?? Promise.reject(unreadable("vdc", `VDC ${name}`));
    const [record] = name === undefined ? [] : await client.query("orgVdc", { name, orgName: org });
    if (record?.href) return vdcAt(client, record.href, org);
    const all = await client.query("orgVdc", {});
    const inOrg = all.filter(({ orgName }) => orgName === org);
    const orgs = all.map(({ orgName }) => ({ name: orgName }));
    if (inOrg.length === 0 && all.length > 0) throw missing("org", "organization", org, "", orgs);
    if (name !== undefined) throw missing("vdc", "VDC", name, ` in the organization "${org}"`, inOrg);
    const example = inOrg[0] ? `, such as "${inOrg[0].name}"` : "";
    throw new SteadyError(`vdc: required, since the provider's settings name no VDC. Give one${example}.`);
  });
}

/** @param type a media type's short form, such as `disk` */
export function entitiesIn(vdc: Xml, type: string): QueryRecord[] {
  return attrsOf(childrenOf(vdc, "ResourceEntities", "ResourceEntity").filter((entity) => hasType(entity, type)));
}

export const vappsIn = (vdc: Xml): QueryRecord[] => entitiesIn(vdc, "vApp");

/** It is never cached, as the same run may have made a network. */
export async function orgNetworksOf(client: VcdClient, vdc: Vdc): Promise<QueryRecord[]> {
  return attrsOf(childrenOf(await nextVdc(client, vdc.href), "AvailableNetworks", "Network"));
}

/** @param field the argument that names the network, for messages */
export async function findOrgNetwork(client: VcdClient, vdc: Vdc, field: string, given: string): Promise<QueryRecord> {
  const all = await orgNetworksOf(client, vdc);
  const found = all.filter(({ name, href }) => (isUrn(given) ? isSameId(href, given) : name === given));
  assertOne(field, given, idsOf("network", found));
  if (!found[0]) throw missing(field, "network", given, inVdc(vdc), all);
  return found[0];
}

/** The vApp's URN. With `isUnchanging`, as in a preview, the VDC is not read again. */
export async function findVapp(client: VcdClient, vdc: Vdc, given: string, isUnchanging = false): Promise<string> {
  const matches = ({ name, href }: QueryRecord): boolean => (isUrn(given) ? isSameId(href, given) : name === given);
  const isKnown = isUnchanging || (now() - vdc.readAt < VAPP_LIST_STANDS_MS && vappsIn(vdc.body).some(matches));
  const vapps = vappsIn(isKnown ? vdc.body : await nextVdc(client, vdc.href));
  const ids = idsOf("vapp", vapps.filter(matches));
  assertOne("vappName", given, ids);
  if (!ids[0]) throw missing("vappName", "vApp", given, inVdc(vdc), vapps);
  return ids[0];
}

/** Catalogs that other organizations share can have the name of one's own, which then wins. */
async function inOwnCatalog(client: VcdClient, records: QueryRecord[], name: string): Promise<QueryRecord[]> {
  const catalogs = await client.query("catalog", { name, orgName: client.options.org });
  const kept = records.filter(({ catalog }) => catalogs.some(({ href }) => isSameId(href, catalog)));
  return kept.length > 0 ? kept : records;
}

async function templateNamed(client: VcdClient, catalogName: string | undefined, name: string): Promise<QueryRecord> {
  const scope: QueryRecord = catalogName === undefined ? {} : { catalogName };
  const named = await client.query("vAppTemplate", { ...scope, name });
  const found = named.length > 1 && catalogName ? await inOwnCatalog(client, named, catalogName) : named;
  assertOne("templateName", name, idsOf("vapptemplate", found), "Choose one with vappTemplateId.");
  if (found[0]) return found[0];
  const where = catalogName ? ` in the catalog "${catalogName}"` : " in any catalog";
  const others = await client.query("vAppTemplate", scope);
  if (others.length > 0) throw certain(missing("templateName", "template", name, where, others));
  const catalogs = await client.query("catalog", {});
  if (catalogName !== undefined && !catalogs.some((catalog) => catalog.name === catalogName))
    throw missing("catalogName", "catalog", catalogName, "", catalogs, ["catalogs", "publishedCatalogs"]);
  throw missing("templateName", "template", name, where, [], ["templates"]);
}

export async function findTemplate(client: VcdClient, choice: TemplateChoice): Promise<Template> {
  const { vappTemplateId: given, catalogName, templateName = "", vmNameInTemplate } = choice;
  const field = given ? "vappTemplateId" : "templateName";
  const key = ["template", given || [catalogName, templateName]];
  const { body, ...template } = await client.lookups.once(key, async () => {
    const byName = (): Promise<QueryRecord> => templateNamed(client, catalogName, templateName);
    const named = given ? undefined : await needing(["templates", "catalogs"], byName());
    const id = urnOf("vapptemplate", given || named?.href);
    const body = await unlessForbidden(client.get(`/api/vAppTemplate/vappTemplate-${uuidOf(id)}`));
    if (!body) throw unreadable(field, `template ${id}`, ` That takes ${theRights("templates")}.`);
    const name = body.attrs.name ?? templateName;
    const records = named ? [named] : await unlessForbidden(client.query("vAppTemplate", { name }));
    return { id, name, catalog: records?.find(({ href }) => isSameId(href, id))?.catalogName, body };
  });
  const vms = childrenOf(body, "Children", "Vm");
  const vm = vmNameInTemplate ? vms.find(({ attrs }) => attrs.name === vmNameInTemplate) : vms[0];
  if (vm) return { ...template, vm };
  const where = `the template "${template.name}"`;
  if (!vmNameInTemplate) throw new SteadyError(`${field}: ${where} holds no VM.`);
  throw certain(missing("vmNameInTemplate", "VM", vmNameInTemplate, ` in ${where}`, attrsOf(vms)));
}

/** The profile's href. */
export function findStorageProfile(vdc: Vdc, name: string): string {
  const profiles = attrsOf(childOf(vdc.body, "VdcStorageProfiles")?.children ?? []);
  const href = profiles.find((profile) => profile.name === name)?.href;
  if (!href) throw missing("storageProfile", "storage profile", name, inVdc(vdc), profiles);
  return href;
}

/** Oldest first. */
export function hardwareVersionsOf({ body }: Vdc): string[] {
  const offered = childrenOf(body, "Capabilities", "SupportedHardwareVersions", "SupportedHardwareVersion");
  return offered.map(({ attrs, text }) => attrs.name ?? text.trim()).sort(compareVersions);
}

/** The id in a reference to a policy, or `""` for none. */
export function policyIdIn(link: Xml | undefined): string {
  const given = link?.attrs.id || link?.attrs.href;
  return given ? urnOf("vdcComputePolicy", given) : "";
}

/** The policy that the VDC gives a VM which has no other. */
export const defaultPolicyOf = ({ body }: Vdc): string => policyIdIn(childOf(body, "DefaultComputePolicy"));

const policyPath = (id: string): string => `/cloudapi/2.0.0/vdcComputePolicies/${urnOf("vdcComputePolicy", id)}`;

export function policiesOf(client: VcdClient, vdc: Vdc): Promise<PolicyBody[]> {
  return needing(["viewPolicies"], client.listJson(`/cloudapi/2.0.0/vdcs/${vdc.id}/computePolicies`));
}

/** The server refuses alike a policy that does not exist and a user who may view none. The VDC's list tells which. */
async function policyWithId(client: VcdClient, vdc: Vdc, field: string, id: string): Promise<PolicyBody> {
  const policy = await unlessForbidden(client.getJson<PolicyBody>(policyPath(id)));
  if (policy) return policy;
  const all = await unlessForbidden(policiesOf(client, vdc));
  const listed = all ? all.find((other) => isSameId(other.id, id)) : { id, name: id, isUnread: true };
  if (!listed) throw unreadable(field, `policy ${id}`);
  return listed;
}

async function policyNamed(client: VcdClient, vdc: Vdc, field: string, name: string): Promise<PolicyBody> {
  const all = await policiesOf(client, vdc);
  const named = all.filter((policy) => policy.name === name);
  const fitting = named.filter(({ isSizingOnly }) => Boolean(isSizingOnly) === /sizing/i.test(field));
  const found = fitting.length > 0 ? fitting : named;
  const ids = found.map(({ id }) => id);
  assertOne(field, name, ids);
  if (!found[0]) throw missing(field, "policy", name, inVdc(vdc), all);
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

/** It is never cached, as the same run may replace the disk. One is taken when a VM has it, and no other can. */
export async function findDisk(client: VcdClient, vdc: Vdc, name: string): Promise<{ href: string; isTaken: boolean }> {
  const records = await needing(["viewDisks"], client.query("disk", { name, vdc: vdc.id }));
  assertOne("disks", name, idsOf("disk", records), "Rename one of them.");
  const { href, isAttached, isShareable } = records[0] ?? {};
  if (href) return { href, isTaken: isAttached === "true" && isShareable !== "true" };
  const others = await client.query("disk", { vdc: vdc.id });
  throw missing("disks", "independent disk", name, inVdc(vdc), others, others.length === 0 ? ["viewDisks"] : undefined);
}
