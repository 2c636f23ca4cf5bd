import { boolean, members } from "../../kit";
import { content, contentFields } from "./in-inventory";
import { awxName, awxReference, awxText, awxVariables, finiteVariables } from "./kinds";
import { awxResource } from "./resource";

function nameProblem(name: string): string | undefined {
  if (name.split(":").length === 2) {
    return "must not hold a single colon, which AWX reads as host:port and cuts from the name; put the port in the variable ansible_port";
  }
  const encloses = (open: string, close: string): boolean =>
    name.includes(open) && name.includes(close, name.indexOf(open) + open.length);
  return encloses("{{", "}}") || encloses("{%", "%}") ? "must not hold a Jinja template, which AWX refuses" : undefined;
}

const fields = {
  name: awxName({
    required: true,
    problem: nameProblem,
    doc: "A host name or address, without a port. Unique among the inventory's hosts and groups.",
  }),
  ...contentFields,
  enabled: boolean({ initial: true, doc: "Whether jobs run on it. A new host is enabled." }),
  instanceId: awxText({ maxLength: 1024, doc: "The id by which an inventory source recognises it." }),
  variables: awxVariables({ doc: "Host variables, compared as the server reads them." }),
  groups: members(awxReference("groups"), {
    within: "inventory",
    aliases: ["groupIds"],
    doc: "Groups of the same inventory that it is directly in.",
  }),
};

export const Host = awxResource({
  ...content,
  name: "Host",
  doc: "A host of a regular inventory.",
  collection: "hosts",
  noun: "host",
  mayBePart: true,
  fields,
  rules: [finiteVariables],
});
export type Host = InstanceType<typeof Host>;
export type HostArgs = ConstructorParameters<typeof Host>[1];
