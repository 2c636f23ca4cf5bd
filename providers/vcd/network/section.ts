// A vApp's `NetworkConfigSection`, which holds all its networks and is written whole.
import { isSameId, urnOf } from "../client/ids";
import { kindOf } from "../client/vms";
import { childOf, childrenOf, element, inOrder, leaf, referenceTo, section, type Xml } from "../client/xml";

export interface Fencing {
  readonly isFenced?: boolean | undefined;
  readonly retainIpMacEnabled?: boolean | undefined;
}

const configsIn = (networks: Xml): Xml[] => childrenOf(networks, "NetworkConfig");

/** Only a link tells the id that a network has in its vApp. */
const hrefOf = (config: Xml): string | undefined => childOf(config, "Link")?.attrs.href;

export const idOf = (config: Xml): string => urnOf("network", hrefOf(config));

export const parentOf = (config: Xml): Record<string, string> | undefined =>
  kindOf(config) === "org" ? childOf(config, "Configuration", "ParentNetwork")?.attrs : undefined;

export const configWithId = (networks: Xml, id: string): Xml | undefined =>
  configsIn(networks).find((config) => isSameId(hrefOf(config), id));

/** The attachment of an org network, which is given by its name or its id. */
export const configOf = (networks: Xml, given: string): Xml | undefined =>
  configsIn(networks).find((config) => {
    const parent = parentOf(config);
    return parent && (parent.name === given || (given.startsWith("urn:") && isSameId(parent.href, given)));
  });

function configuration(live: Xml, { isFenced, retainIpMacEnabled }: Fencing): Xml {
  const changes = {
    FenceMode: isFenced === undefined ? undefined : isFenced ? "natRouted" : "bridged",
    RetainNetInfoAcrossDeployments: retainIpMacEnabled,
  };
  const present = live.children.map(({ name }) => name).filter((name) => !Object.hasOwn(changes, name));
  const order = present.toSpliced(present.indexOf("ParentNetwork") + 1, 0, ...Object.keys(changes));
  return element("Configuration", {}, inOrder(order, live, changes));
}

export function withNetwork(networks: Xml, { name, href }: Record<string, string>, fencing: Fencing): Xml {
  const bare = element("Configuration", {}, [referenceTo("ParentNetwork", href)]);
  const settings = configuration(bare, { ...fencing, isFenced: fencing.isFenced ?? false });
  const added = element("NetworkConfig", { networkName: name }, [settings, leaf("IsDeployed", false)]);
  return section("NetworkConfigSection", [...configsIn(networks), added]);
}

export function withFencing(networks: Xml, id: string, fencing: Fencing): Xml {
  const ours = configWithId(networks, id);
  const edit = (part: Xml): Xml => (part.name === "Configuration" ? configuration(part, fencing) : part);
  return section(
    "NetworkConfigSection",
    configsIn(networks).map((config) =>
      config === ours ? { ...config, children: config.children.map(edit) } : config,
    ),
  );
}
