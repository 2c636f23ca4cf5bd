// What `pulumi --policy-pack` starts, in the pack's folder.
import { existsSync } from "node:fs";
import { PolicyPack } from "@pulumi/policy";
import { rules } from "../rules";
import { policiesFor } from "./policies";

// An import of the folder `policies` also leads here, and the pack's server would keep that process alive for ever.
if (!existsSync("PulumiPolicy.yaml")) {
  throw new Error(
    'Only Pulumi starts the policy pack. Import "pulumi-steady/policies", or in a clone "policies/index".',
  );
}

new PolicyPack("pulumi-steady", { policies: policiesFor(rules) });
