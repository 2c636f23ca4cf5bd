import assert from "node:assert/strict";
import fc from "fast-check";
import { openConnection } from "../../../core/connection/connection";
import { resolveSettings } from "../../../core/connection/settings";
import { awxSystem } from "../../../providers/awx/system";

const [A, B] = ["https://127.0.0.1:1", "https://127.0.0.1:2"];
const configOf = (values) => new Map(Object.entries(values).map(([key, value]) => [`awx:${key}`, value]));
const resolve = (config, env) => resolveSettings(awxSystem, configOf(config), env).settings;
const open = (config, env = {}) => openConnection(awxSystem, configOf(config), env);

describe("settings", () => {
  it("prefers config, then the variables in their order, skipping empty ones", () => {
    const env = { CONTROLLER_HOST: A, CONTROLLER_OAUTH_TOKEN: "", TOWER_TOKEN: "second", AWX_TOKEN: "third" };
    assert.deepEqual(resolve({ token: "first" }, env), { host: A, token: "first" });
    assert.deepEqual(resolve({}, env), { host: A, token: "second" });
  });

  it("does not let a token in the environment outrank a user in config", () => {
    const env = { CONTROLLER_OAUTH_TOKEN: "t", CONTROLLER_PASSWORD: "p" };
    assert.deepEqual(resolve({ host: A, username: "u" }, env), { host: A, username: "u", password: "p" });
  });

  it("drops a file's line break from a password, and keeps its spaces", () => {
    assert.deepEqual(resolve({}, { AWX_USERNAME: " u\r\n", AWX_PASSWORD: " p \r\n" }), {
      username: "u",
      password: " p ",
    });
  });

  it("reads flags in either sense, and names the source of a bad value", () => {
    assert.equal(resolve({ insecure: "true" }, { CONTROLLER_VERIFY_SSL: "true" }).verifySsl, false);
    assert.equal(resolve({}, { AAP_INSECURE_SKIP_VERIFY: "No" }).verifySsl, true);
    assert.throws(() => resolve({}, { TOWER_VERIFY_SSL: "constructor" }), /TOWER_VERIFY_SSL must be true or false/);
    assert.throws(() => resolve({ requestTimeout: "10s" }, {}), /awx:requestTimeout must be a positive number/);
  });

  it("uses the environment's login for the same server in another spelling, and for no other", () => {
    const env = { CONTROLLER_HOST: "127.0.0.1:1/api/v2/", CONTROLLER_OAUTH_TOKEN: "t", CONTROLLER_VERIFY_SSL: "0" };
    assert.deepEqual(resolve({ host: A }, env), { host: A, token: "t", verifySsl: false });
    assert.deepEqual(resolve({ host: B }, env), { host: B });
    assert.throws(() => open({ host: B }, env), /credentials are missing.*CONTROLLER_HOST names another server/);
  });

  it("never pairs one server's token with another's address", () => {
    const host = fc.constantFrom(A, B);
    const holds = (configured, hosts) => {
      const variables = Object.entries(hosts).flatMap(([family, url]) => [
        [`${family}_HOST`, url],
        [`${family}_TOKEN`, url],
      ]);
      const settings = resolve({ host: configured }, Object.fromEntries(variables));
      assert.equal(settings.token, Object.values(hosts).includes(settings.host) ? settings.host : undefined);
    };
    const families = fc.dictionary(fc.constantFrom("CONTROLLER", "TOWER", "AAP", "AWX"), host);
    fc.assert(fc.property(fc.option(host, { nil: undefined }), families, holds), { seed: 3, numRuns: 300 });
  });

  it("says how to give what is missing", () => {
    assert.throws(() => open({}), /pulumi config set awx:host` or CONTROLLER_HOST/);
    assert.throws(() => open({ host: A, username: "u" }), /pulumi config set --secret awx:password/);
  });

  it("refuses ids from another server until the move is accepted", () => {
    assert.throws(() => open({ host: B, token: "t" }).assertServes(A), /awx:movedFrom/);
    open({ host: B, token: "t", movedFrom: `${A}/` }).assertServes(A);
  });

  it("refuses another system's provider", () => {
    const config = new Map([...configOf({ host: A, token: "t" }), ["steady:system", "vcd"]]);
    assert.throws(() => openConnection(awxSystem, config, {}), /awx resource was handed a provider for vcd/);
  });
});
