import assert from "node:assert/strict";
import { loginOf, vcdSystem } from "../../../../providers/vcd/system";

describe("Cloud Director settings", () => {
  it("ranks the logins as VMware's provider does", () => {
    const values = { org: "acme", user: "u", password: "p" };
    assert.equal(loginOf(values).kind, "password");
    for (const kind of ["token", "apiToken", "apiTokenFile", "serviceAccountTokenFile"])
      assert.equal(loginOf(Object.assign(values, { [kind]: "x" })).kind, kind);
    assert.equal(loginOf({ ...values, authType: "API_TOKEN" }).kind, "apiToken");
    assert.equal(loginOf({ ...values, sysorg: "System" }).org, "System");
  });

  it("says what is wrong with a login", () => {
    assert.throws(() => loginOf({ org: "a", authType: "saml_adfs" }), /SAML login is not supported.*VCD_API_TOKEN/);
    assert.throws(() => loginOf({ org: "a", authType: "oidc" }), /authType must be one of/);
    assert.throws(() => loginOf({ org: "a", authType: "token", apiToken: "x" }), /VCD_TOKEN/);
    assert.throws(() => loginOf({ org: "a", user: "u" }), /VCD_PASSWORD/);
    assert.throws(() => loginOf({ token: "x" }), /VCD_ORG/);
  });

  it("has one spelling for a server", () => {
    for (const url of ["127.0.0.1", "https://127.0.0.1/api/", "https://127.0.0.1/tenant/acme/vdcs"])
      assert.equal(vcdSystem.server({ url }, {}), "https://127.0.0.1");
  });
});
