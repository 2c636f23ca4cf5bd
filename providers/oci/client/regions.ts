import { SteadyError } from "../../../kit";

/** The regions of each realm, as short code and name. Source: oci-common 2.142.1, by Oracle. */
const REALMS: Readonly<Record<string, string>> = {
  oc1: `yny:ap-chuncheon-1 bom:ap-mumbai-1 hyd:ap-hyderabad-1 icn:ap-seoul-1 syd:ap-sydney-1
    mel:ap-melbourne-1 kix:ap-osaka-1 nrt:ap-tokyo-1 yul:ca-montreal-1 yyz:ca-toronto-1
    fra:eu-frankfurt-1 zrh:eu-zurich-1 gru:sa-saopaulo-1 cwl:uk-cardiff-1 lhr:uk-london-1
    iad:us-ashburn-1 phx:us-phoenix-1 ams:eu-amsterdam-1 jed:me-jeddah-1 sjc:us-sanjose-1
    dxb:me-dubai-1 scl:sa-santiago-1 vcp:sa-vinhedo-1 mtz:il-jerusalem-1 mrs:eu-marseille-1
    sin:ap-singapore-1 auh:me-abudhabi-1 lin:eu-milan-1 arn:eu-stockholm-1 jnb:af-johannesburg-1
    cdg:eu-paris-1 qro:mx-queretaro-1 mad:eu-madrid-1 ord:us-chicago-1 mty:mx-monterrey-1
    aga:us-saltlake-2 bog:sa-bogota-1 vap:sa-valparaiso-1 xsp:ap-singapore-2 ruh:me-riyadh-1
    onm:ap-delhi-1 hsg:ap-batam-1 orf:eu-madrid-3 nrq:eu-turin-1 jbp:ap-kulai-2
    lej:af-casablanca-1`,
  oc2: `lfi:us-langley-1 luf:us-luke-1`,
  oc3: `ric:us-gov-ashburn-1 pia:us-gov-chicago-1 tus:us-gov-phoenix-1`,
  oc4: `ltn:uk-gov-london-1 brs:uk-gov-cardiff-1`,
  oc8: `nja:ap-chiyoda-1 ukb:ap-ibaraki-1`,
  oc9: `mct:me-dcc-muscat-1 ibr:me-ibri-1`,
  oc10: `wga:ap-dcc-canberra-1`,
  oc14: `bgy:eu-dcc-milan-1 mxp:eu-dcc-milan-2 snn:eu-dcc-dublin-2 dtm:eu-dcc-rating-2 dus:eu-dcc-rating-1
    ork:eu-dcc-dublin-1`,
  oc15: `dac:ap-dcc-gazipur-1`,
  oc19: `vll:eu-madrid-2 str:eu-frankfurt-2`,
  oc20: `beg:eu-jovanovac-1`,
  oc21: `doh:me-dcc-doha-1 vve:me-alrayyan-1`,
  oc23: `ebb:us-somerset-1 ebl:us-thames-1`,
  oc24: `avz:eu-dcc-zurich-1 avf:eu-crissier-1`,
  oc26: `ahu:me-abudhabi-3 rba:me-alain-1`,
  oc29: `rkt:me-abudhabi-2 shj:me-abudhabi-4`,
  oc35: `dtz:ap-seoul-2 dln:ap-suwon-1 bno:ap-chuncheon-2`,
  oc42: `yxj:us-ashburn-2 pgc:us-newark-1`,
  oc51: `jsk:eu-budapest-1`,
  oc52: `hnw:sa-riodejaneiro-1`,
};

const DOMAINS: Readonly<Record<string, string>> = {
  oc1: "oraclecloud.com",
  oc2: "oraclegovcloud.com",
  oc3: "oraclegovcloud.com",
  oc4: "oraclegovcloud.uk",
  oc19: "oraclecloud.eu",
};

/**
 * The address of a region's Core Services. A region with a dot is a whole domain, as an appliance's is.
 * @param defaultDomain the realm's domain for a region that is not known here
 */
export function regionEndpoint(given: string, defaultDomain?: string): string {
  const region = given.trim().toLowerCase();
  if (!/^[a-z\d][a-z\d.-]*(:\d+)?$/.test(region) || (region.includes(":") && !region.includes("."))) {
    throw new SteadyError(
      "oci:region must be a name such as us-phoenix-1, or an appliance's domain. Give a URL as oci:endpoint.",
    );
  }
  if (region.includes(".")) return `https://iaas.${region}`;
  for (const [realm, regions] of Object.entries(REALMS)) {
    const known = regions.split(/\s+/).find((entry) => entry.split(":").includes(region));
    if (known) return `https://iaas.${known.split(":")[1]}.${DOMAINS[realm] ?? `oraclecloud${realm.slice(2)}.com`}`;
  }
  return `https://iaas.${region}.${defaultDomain?.trim() || DOMAINS.oc1}`;
}

/** The address of the Identity service beside these Core Services. An address of another form is taken to serve both. */
export const identityEndpoint = (server: string): string =>
  server
    .replace(/^https:\/\/iaas\.([^.]+)\.(oracle(?:gov)?cloud\d*\.[a-z]+)$/, "https://identity.$1.oci.$2")
    .replace(/^https:\/\/iaas\./, "https://identity.");
