import assert from "node:assert/strict";
import { evaluate } from "../../../policies/index";
import { git } from "./jobs";

const ours = (kind, name, props) => ({
  type: `pulumi-nodejs:dynamic/awx:${kind}`,
  name,
  props: { name: "it", ...props },
});
const found = (...stack) => evaluate(stack).map(({ rule, resource, path }) => `${rule} ${resource} ${path}`);

describe("the pack, on AWX's credentials and projects", () => {
  it("refuses a setting that AWX would ignore", () => {
    assert.deepEqual(found(ours("Project", "a", { ...git, localPath: "site" })), ["ignored-field a localPath"]);
    assert.deepEqual(found(ours("Project", "a", { localPath: "site" })), []);
    assert.deepEqual(found(ours("Project", "a", { ...git, localPath: "", customVirtualenv: "" })), []);
    assert.deepEqual(found(ours("Organization", "a", { customVirtualenv: "/v" })), [
      "ignored-field a customVirtualenv",
    ]);
  });

  it("lets two credentials share a name only if their types differ", () => {
    const credential = (name, credentialType) => ours("Credential", name, { organization: 1, credentialType });
    assert.deepEqual(found(credential("a", "Machine"), credential("b", "Vault")), []);
    assert.deepEqual(found(credential("a", "Machine"), credential("b", "Machine")), ["double-owner b name"]);
  });
});
