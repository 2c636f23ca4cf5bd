import type { OutputsRow } from "../rows";
import { page, token } from "./names";

const stamps = ["createdOn", "modifiedOn"];
const record = [...stamps, "commentModifiedOn", "meta", "proxiable", "tagsModifiedOn"];

export const outputs: readonly OutputsRow[] = Object.entries({
  CertificatePack: ["certificates", "primaryCertificate", "status", "validationErrors", "validationRecords"],
  CustomHostname: ["createdAt", "ownershipVerification", "ownershipVerificationHttp", "status", "verificationErrors"],
  DnsRecord: record,
  List: [...stamps, "numItems", "numReferencingFilters"],
  LoadBalancerPool: [...stamps, "disabledAt", "networks"],
  PagesProject: ["canonicalDeployment", "createdOn", "domains", "latestDeployment", "subdomain"],
  Record: record,
  Ruleset: ["lastUpdated", "version"],
  WorkersScript: [...stamps, "etag", "handlers", "hasAssets", "hasModules", "lastDeployedFrom", "startupTimeMs"],
  ZeroTrustTunnelCloudflared: ["connections", "connsActiveAt", "connsInactiveAt", "createdAt", "status"],
  Zone: [...stamps, "activatedOn", "meta", "nameServers", "originalNameServers", "plan", "status"],
}).map(([name, names]) => ({ type: token(name), outputs: names, source: page(name) }));
