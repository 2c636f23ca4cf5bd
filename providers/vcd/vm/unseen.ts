// What the program declares and this user is not shown. It stands as last applied, and is never taken for absent.
import { type ReadContext, type Snapshot, UNREPORTED, type Value, valueAt } from "../../../kit";
import { theRights } from "../client/rights";
import type { VmArgs } from "./fields";
import type { MetadataEntry } from "./guest-fields";
import type { VmTypes } from "./types";

/** The applied metadata entries that the server shows to system administrators only. */
export function hiddenMetadata({ client, previous }: ReadContext<VmTypes>): MetadataEntry[] {
  const { metadataEntries = [] } = (previous?.applied ?? {}) as Partial<VmArgs>;
  return client.isSystem ? [] : metadataEntries.filter(({ userAccess }) => userAccess === "PRIVATE");
}

/** A sentence for each kind of declared setting whose drift this user could not see. */
export function aboutUnseen(context: ReadContext<VmTypes>, live: Snapshot<VmTypes>["values"]): string[] {
  const { args } = context;
  const isUnseen = (path: string): boolean =>
    valueAt(args as Value, path) !== undefined && valueAt(live as Value, path) === UNREPORTED;
  const declaresIops = [args.internalDisks, args.overrideTemplateDisks].flat().some((disk) => disk?.iops !== undefined);
  const passwords = ["customization.adminPassword", "customization.joinDomainPassword"];
  const unseen: [string, string, boolean][] = [
    [
      "A disk's iops",
      theRights("viewIops"),
      declaresIops && valueAt(live as Value, "internalDisks[0].iops") === UNREPORTED,
    ],
    [
      "A guest password",
      theRights("passwords"),
      valueAt(live as Value, "customization.enabled") === true && passwords.some(isUnseen),
    ],
    ["setExtraConfigs", `Cloud Director 10.4.1 and ${theRights("extraConfig")}`, isUnseen("setExtraConfigs")],
    ["PRIVATE metadata", "a system administrator", hiddenMetadata(context).length > 0],
  ];
  return unseen.flatMap(([what, need, holds]) =>
    holds ? `${what} cannot be checked for drift, as the server does not show it. That takes ${need}.` : [],
  );
}
