// What the program declares and this user is not shown. It stands as last applied, and is never taken for absent.

import { UNREPORTED, type Value, valueAt } from "../../../kit";
import { theRights } from "../client/rights";
import { internalDisksIn } from "./disk-fields";
import type { VmArgs } from "./fields";
import type { MetadataEntry } from "./guest-fields";
import type { VmRead, VmValues } from "./types";

/** The applied metadata entries that the server shows to system administrators only. */
export function hiddenMetadata({ client, previous }: Pick<VmRead, "client" | "previous">): MetadataEntry[] {
  const { metadataEntries = [] }: Partial<VmArgs> = previous?.applied ?? {};
  return client.isSystem ? [] : metadataEntries.filter(({ userAccess }) => userAccess === "PRIVATE");
}

/** A sentence for each kind of declared setting whose drift this user could not see. */
export function aboutUnseen(context: VmRead, live: VmValues): string[] {
  const { args } = context;
  const isHidden = (path: string): boolean => valueAt(live as Value, path) === UNREPORTED;
  const isUnseen = (path: string): boolean => valueAt(args, path) !== undefined && isHidden(path);
  const iops = internalDisksIn(args).some((disk) => disk.iops !== undefined) && isHidden("internalDisks[0].iops");
  const password = isUnseen("customization.adminPassword") || isUnseen("customization.joinDomainPassword");
  const unseen: [string, string, boolean][] = [
    ["A disk's iops", theRights("viewIops"), iops],
    ["A guest password", theRights("passwords"), password && valueAt(live as Value, "customization.enabled") === true],
    ["setExtraConfigs", `Cloud Director 10.4.1 and ${theRights("extraConfig")}`, isUnseen("setExtraConfigs")],
    ["PRIVATE metadata", "a system administrator", hiddenMetadata(context).length > 0],
  ];
  return unseen.flatMap(([what, need, holds]) =>
    holds ? `${what} cannot be checked for drift, as the server does not show it. That takes ${need}.` : [],
  );
}
