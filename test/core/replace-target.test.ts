import assert from "node:assert/strict";
import { withTarget } from "../../core/lifecycle/replacement/target";

describe("the advice to replace a resource", () => {
  const advice = (name) =>
    withTarget("pulumi up --replace URN", { urn: `urn:pulumi:dev::shop::a:B$c:D::${name}` } as never);

  it("quotes the URN for the shell", () => {
    assert.equal(advice("$& web"), "pulumi up --replace 'urn:pulumi:dev::shop::a:B$c:D::$& web'");
  });

  it("prints no URN that Pulumi would read as a pattern for other resources too", () => {
    assert.equal(advice("*.example"), "pulumi up --replace URN");
  });
});
