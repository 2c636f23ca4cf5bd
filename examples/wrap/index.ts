import { DnsRecord } from "./before";

const record = new DnsRecord("www", { host: "WWW.Example.com", address: "192.0.2.1" });

export const serial = record.serial;
