import assert from "node:assert/strict";
import { openConnection } from "../../../core/connection/connection";
import { resolveSettings } from "../../../core/connection/settings";
import { consoleOf } from "../../../providers/cloudavenue/consoles";
import { cloudAvenueSystem } from "../../../providers/cloudavenue/system";

const config = (values) => ({ get: (key) => values[key.replace("cloudavenue:", "")] });
const env = {
  CLOUDAVENUE_URL: "http://127.0.0.1:9",
  CLOUDAVENUE_ORG: "cav01ev01ocb0001234",
  CLOUDAVENUE_USER: "former",
  CLOUDAVENUE_USERNAME: "ann",
  CLOUDAVENUE_PASSWORD: "secret",
};

describe("Cloud Avenue settings", () => {
  it("picks the console by the organization's whole name", () => {
    const hosts = {
      cav01ev01: "console1.cloudavenue.orange-business.com",
      cav01iv02: "console2.cloudavenue.orange-business.com",
      cav02ev04: "console4.cloudavenue.orange-business.com",
      cav02iv05: "console5.cloudavenue-cha.itn.intraorange",
      cav01iv07: "console7.cloudavenue-vdr.itn.intraorange",
      cav01iv08: "console8.cloudavenue-vdr.itn.intraorange",
      cav00vv09: "console9.cloudavenue.orange-business.com",
      cav01vv09: "console9.cloudavenue.orange-business.com",
      cav02vv09: "console9.cloudavenue.orange-business.com",
    };
    for (const [prefix, host] of Object.entries(hosts))
      assert.equal(consoleOf(`${prefix}ocb0001234`), `https://${host}`);
    for (const org of ["cav01ev01ocb000123", "cav01ev01ocb00012345", "xcav01ev01ocb0001234", "cav03vv09ocb0001234"])
      assert.equal(consoleOf(org), undefined);
  });

  it("asks for a URL when no console is known", () => {
    assert.throws(() => cloudAvenueSystem.server({ org: "acme" }, {}), /no Cloud Avenue console.*CLOUDAVENUE_URL/);
    assert.equal(cloudAvenueSystem.server({ org: "acme", url: "http://127.0.0.1:9/api/" }, {}), "http://127.0.0.1:9");
  });

  it("puts config before the environment, and the current variable before the former", () => {
    assert.equal(resolveSettings(cloudAvenueSystem, config({}), env).settings.user, "ann");
    assert.equal(resolveSettings(cloudAvenueSystem, config({ user: "bob" }), env).settings.user, "bob");
  });

  it("keeps the environment's login from another console", () => {
    const { settings } = resolveSettings(cloudAvenueSystem, config({ org: "cav02ev04ocb0001234" }), {
      ...env,
      CLOUDAVENUE_URL: undefined,
    });
    assert.equal(settings.password, undefined);
  });

  it("names what is missing", () => {
    const open = () => openConnection(cloudAvenueSystem, config({}), { ...env, CLOUDAVENUE_PASSWORD: "" });
    assert.throws(open, /password is missing.*CLOUDAVENUE_PASSWORD/);
  });
});
