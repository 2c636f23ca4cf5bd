import * as pulumi from "@pulumi/pulumi";
import { type Inputs, provider } from "./provider";

export class DnsRecord extends pulumi.dynamic.Resource {
  declare readonly serial: pulumi.Output<number>;

  constructor(name: string, args: Inputs, opts?: pulumi.CustomResourceOptions) {
    super(provider, name, { ...args, serial: undefined }, opts);
  }
}
