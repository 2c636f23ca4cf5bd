import { comparedAs, wrapProvider } from "pulumi-steady/kit";
import { provider } from "./provider";

export const DnsRecord = wrapProvider({
  name: "dns:Record",
  provider,
  formerType: "pulumi-nodejs:dynamic:Resource",
  fields: { host: comparedAs("dnsName") },
});
