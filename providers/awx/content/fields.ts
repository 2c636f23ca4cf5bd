import { boolean, declare, type FieldOptions, type Leaf, map, members, object, pythonStrip } from "../../../kit";
import { contentFields } from "../in-inventory";
import { awxName, awxText, awxVariables } from "../kinds";

const description = awxText({ doc: "Free text." });

/** With `spell`, drift under `exclusive` names the extra member. */
const name = declare<string, string, FieldOptions>({ ...(awxName().shape as Leaf), spell: (live) => live }, {});

const names = (doc: string) => members(name, { doc });

const byName = { foldKey: pythonStrip, nullIsEmpty: true } as const;

export const fields = {
  inventory: contentFields.inventory,
  hosts: map(
    object({
      variables: awxVariables({ doc: "Host variables, compared as the server reads them." }),
      groups: names("Groups that it is directly in, by name. They may be someone else's."),
      description,
      enabled: boolean({ initial: true, doc: "Whether jobs run on it. A new host is enabled." }),
      instanceId: awxText({ maxLength: 1024, doc: "The id by which an inventory source recognises it." }),
    }),
    { ...byName, doc: "The hosts, each under its name or address, without a port." },
  ),
  groups: map(
    object({
      variables: awxVariables({ doc: "Group variables, compared as the server reads them." }),
      hosts: names("Hosts that are directly in it, by name. They may be someone else's."),
      children: names("Groups that are directly in it, by name. They may be someone else's."),
      description,
    }),
    { ...byName, doc: "The groups, each under its name." },
  ),
};
