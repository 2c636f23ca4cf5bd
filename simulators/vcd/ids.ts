import { createHash, randomUUID } from "node:crypto";

const UUID = /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g;

export const newId = (kind: string): string => `urn:vcloud:${kind}:${randomUUID()}`;

/** The last UUID in an href or URN, or "" when it has none. */
export const uuidOf = (reference = ""): string => reference.match(UUID)?.at(-1) ?? "";

/** An id that is the same whenever `seed` is. */
export function derivedId(kind: string, seed: string): string {
  const digits = createHash("sha256").update(seed).digest("hex");
  return `urn:vcloud:${kind}:${digits.replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, "$1-$2-$3-$4-$5")}`;
}

export const kindOf = (id: string): string => id.split(":")[2] ?? "";

export const byReference = <T extends { id: string }>(
  list: readonly T[],
  reference: string | undefined,
): T | undefined => {
  const uuid = uuidOf(reference);
  return uuid === "" ? undefined : list.find(({ id }) => id.endsWith(uuid));
};

const template = (n: number): string => `urn:vcloud:vapptemplate:11111111-aaaa-4aaa-8aaa-00000000000${n}`;
const policy = (end: string): string => `urn:vcloud:vdcComputePolicy:22222222-bbbb-4bbb-8bbb-00000000${end}`;
export const fixedId = (kind: string, n: number): string =>
  `urn:vcloud:${kind}:33333333-cccc-4ccc-8ccc-${String(n).padStart(12, "0")}`;

export const ROLE_ID = fixedId("role", 33);

/** The ids of what every fresh server holds. */
export const VCD_IDS = {
  org: fixedId("org", 1),
  vdc: fixedId("vdc", 2),
  shop: fixedId("vapp", 3),
  bootImage: fixedId("media", 4),
  independentDisk: fixedId("disk", 5),
  linuxBase: template(1),
  linuxNext: template(2),
  debian: template(3),
  windows: template(4),
  twoVms: template(5),
  autoPassword: template(6),
  sharedDebian: template(7),
  defaultSizing: policy("0000"),
  sizing1024: policy("1024"),
  sizing2048: policy("2048"),
  placement: policy("0001"),
} as const;
