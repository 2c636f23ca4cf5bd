// Compiled by `npm run typecheck`, and never run.
import * as pulumi from "@pulumi/pulumi";
import { type ArgsOf, comparedAs, computed, wrapProvider } from "../../../kit";

interface Inputs {
  host: string;
  ttl?: number;
  probe?: { path: string; ports: number[] };
}

class Typed implements pulumi.dynamic.ResourceProvider {
  async create(inputs: Inputs) {
    return { id: "1", outs: { ...inputs, id: 1, link: "/1", status: { ready: true } } };
  }
}

const fields = { host: comparedAs("dnsName") };
const Typed1 = wrapProvider({
  name: "dns:Record",
  provider: new Typed(),
  fields,
  outputs: { serial: computed<number>() },
});
const args: ArgsOf<typeof Typed1> = { host: pulumi.output("a"), probe: { path: pulumi.secret("/"), ports: [80] } };
const record = new Typed1("www", { ...args, allowReplace: true });
export const texts: pulumi.Output<string>[] = [record.id, record.link, record.host];
export const ready: pulumi.Output<boolean> = record.status.ready;
export const numbers: pulumi.Output<number | undefined>[] = [record.ttl, record.serial];
// @ts-expect-error host is required
new Typed1("www", { ttl: 1 });
// @ts-expect-error ttl is a number
new Typed1("www", { host: "a", ttl: "1" });
// @ts-expect-error there is no such argument
new Typed1("www", { host: "a", tll: 1 });
// @ts-expect-error there is no such output
record.lnk;
// @ts-expect-error ttl may be absent
export const ttl: pulumi.Output<number> = record.ttl;

declare const untyped: pulumi.dynamic.ResourceProvider;
const Untyped = wrapProvider({ name: "dns:Other", provider: untyped, fields });
const other = new Untyped("www", { host: "a", anything: [record.link] }, { dependsOn: [record] });
export const anything: pulumi.Input<string | undefined>[] = [other.id, other.host, other.link?.apply(String)];
export const resource: pulumi.Resource = other;

const Bare = wrapProvider({ name: "dns:Bare", provider: { create: async () => ({ id: "1" }) } });
export const bare: pulumi.Output<string> = new Bare("www", {}).id;
