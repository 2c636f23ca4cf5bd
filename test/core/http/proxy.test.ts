import assert from "node:assert/strict";
import { proxyFor } from "../../../core/http/proxy";

describe("proxyFor", () => {
  const chosen = (url, env) => proxyFor(new URL(url), env)?.href;

  it("picks the variable by scheme, lower case first", () => {
    const env = { HTTP_PROXY: "plain.test:1", HTTPS_PROXY: "http://upper.test", https_proxy: " https://lower.test " };
    assert.equal(chosen("http://awx.test", env), "http://plain.test:1/");
    assert.equal(chosen("https://awx.test", env), "https://lower.test/");
    assert.equal(chosen("https://awx.test", { HTTP_PROXY: "plain.test", HTTPS_PROXY: "" }), undefined);
    assert.equal(chosen("https://awx.test", { ALL_PROXY: "all.test" }), "http://all.test/");
  });

  for (const [host, NO_PROXY, direct] of [
    ["awx.corp.test", "", false],
    ["awx.corp.test", "*", true],
    ["awx.corp.test", "other, CORP.test", true],
    ["awx.corp.test", ".corp.test", true],
    ["awx.corp.test", "*.corp.test", true],
    ["awx.notcorp.test", "corp.test", false],
    ["awx.test", "awx.test:443", true],
    ["awx.test:8443", "awx.test:443", false],
    ["192.0.2.7", "192.0.2.0/24", true],
    ["192.0.2.7", "192.0.2.0/30,2.7,192.0.2.7/99,192.0.2.0/", false],
    ["[2001:db8::1]", "2001:db8::/32", true],
    ["[2001:db8::1]", "[2001:db8::1]:443", true],
    ["localhost", "", true],
    ["127.0.0.2", "", true],
    ["[::1]", "", true],
  ]) {
    it(`reaches ${host} ${direct ? "directly" : "by proxy"} with NO_PROXY="${NO_PROXY}"`, () => {
      assert.equal(chosen(`https://${host}`, { HTTPS_PROXY: "proxy.test", NO_PROXY }) === undefined, direct);
    });
  }

  it("names a variable that it cannot use, without quoting it", () => {
    const env = { HTTPS_PROXY: "socks5://me:hush@proxy.test" };
    assert.throws(
      () => chosen("https://awx.test", env),
      ({ message }) => /^HTTPS_PROXY must/.test(message) && !/hush/.test(message),
    );
  });
});
