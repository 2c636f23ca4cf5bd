import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { parseJson } from "../../core/values/json";
import { mapOf } from "../../core/values/map-of";
import { pulumiObjects, pulumiSensitive } from "./pulumi";
import { terraformObjects, terraformSensitive } from "./terraform";
import type { State } from "./types";
import { mapsIn } from "./values";

export function readState(bytes: Uint8Array): State {
  const text = legacyHookDecode(bytes, "utf-8");
  if (/[\0\ufffd]/.test(text))
    throw new Error("the file is not UTF-8, or UTF-16 with a byte order mark; save it as UTF-8");
  if (text.trim() === "") throw new Error("the file is empty");
  const document = mapOf(parseJson(text));
  const { version, resources, deployment, checkpoint } = document;
  if (deployment !== undefined || checkpoint !== undefined) {
    const stack = mapOf(deployment ?? mapOf(checkpoint).latest);
    return { tool: "pulumi", objects: pulumiObjects(mapsIn(stack.resources)), sensitive: pulumiSensitive(stack) };
  }
  if (version === 4 && Array.isArray(resources))
    return { tool: "terraform", objects: terraformObjects(mapsIn(resources)), sensitive: terraformSensitive(document) };
  if (document.encrypted_data !== undefined)
    throw new Error("the state is encrypted; give the output of `tofu state pull`");
  if (version !== 4 && document.terraform_version !== undefined) {
    throw new Error(
      "the state's version is not the whole number 4; only the format of Terraform 0.12 and later is read",
    );
  }
  throw new Error("this is not a state; give the output of `terraform state pull` or `pulumi stack export`");
}
