import assert from "node:assert/strict";
import { DIALECTS } from "../../../simulators/awx/dialects";
import { names } from "../../simulators/support";
import { repairs, withStack } from "./stack";

describe("reaching AWX", () => {
  const variants = [...Object.keys(DIALECTS).map((dialect) => ({ dialect })), { tls: true }];
  for (const options of variants) {
    it(
      `lives a whole life on ${options.dialect ?? "TLS"}`,
      withStack(async ({ sim, stack, declare, path, outside }) => {
        await declare({ variables: "a: 1", labels: ["x"], instanceGroups: ["default"] }).up();
        await stack.assertSettled();
        await outside("PATCH", path(), { variables: "a: 2" });
        await repairs(stack, /variables.a: live 2, declared 1/);
        await outside("DELETE", path());
        assert.deepEqual((await stack.up({ refresh: true })).changes, { it: "create" });
        await stack.destroy();
        assert.deepEqual(await names(sim, "inventories/"), []);
      }, options),
    );
  }

  it(
    "prefers a token to a password",
    withStack(async ({ sim, stack, declare }) => {
      stack.env.CONTROLLER_PASSWORD = "wrong";
      await assert.rejects(declare().up(), /HTTP 401/);
      stack.env.CONTROLLER_OAUTH_TOKEN = (await sim.call("POST", "tokens/", { scope: "read" })).body.token;
      await assert.rejects(stack.up(), /HTTP 403/);
      stack.env.CONTROLLER_OAUTH_TOKEN = `${(await sim.call("POST", "tokens/", { scope: "write" })).body.token}\n`;
      assert.deepEqual((await stack.up()).changes, { it: "create" });
    }),
  );

  it(
    "takes a gateway's prefix in any spelling, and then does not ask for it",
    withStack(
      async ({ sim, stack, declare }) => {
        for (const prefix of ["/api/controller/", "api/controller", "/api/controller/v2/"]) {
          stack.config["awx:apiPrefix"] = prefix;
          await declare({ description: prefix }).up();
        }
        assert.deepEqual(
          sim.requests().filter(({ path }) => !path.startsWith("/api/controller/v2/")),
          [],
        );
      },
      { dialect: "gateway" },
    ),
  );

  it(
    "refuses another system's provider without a request",
    withStack(async ({ sim, stack, declare }) => {
      stack.config["steady:system"] = "vcd";
      await assert.rejects(declare().up(), /handed a provider for vcd/);
      assert.deepEqual(sim.requests(), []);
    }),
  );

  describe("keeps a resource in state through", () => {
    const always =
      (fault, more = {}) =>
      ({ sim, stack }) => {
        sim.inject({ path: "inventories", times: Infinity, fault });
        Object.assign(stack.env, more);
      };
    for (const [title, spoil, message, dialect] of [
      ["a wrong password", ({ stack }) => (stack.env.CONTROLLER_PASSWORD = "wrong"), /HTTP 401/],
      ["a lost permission", ({ sim, stack }) => sim.awx.forbid("inventory", stack.id("it")), /HTTP 403/],
      ["a 500", always({ status: 500, body: { detail: "A server error has occurred." } }), /HTTP 500/],
      ["a proxy's 502", always({ status: 502, body: "<h1>Bad Gateway</h1>" }), /HTTP 502/],
      ["a proxy's 404", always({ status: 404, body: "<h1>Not Found</h1>" }), /HTTP 404/],
      [
        "a 404 in an old server's words on every path",
        always({ status: 404, body: { detail: "Not found." } }),
        /HTTP 404/,
      ],
      ["a sign-in page", always({ status: 200, body: "<h1>Sign in</h1>" }), /JSON/],
      ["a redirect", always({ status: 302, headers: { location: "/migrations_notran/" } }), /HTTP 302/],
      ["a time-out", always("hang", { CONTROLLER_REQUEST_TIMEOUT: "0.1" }), /100ms/],
      ["a dropped connection", always("reset"), /GET /],
      [
        "a wrong base path",
        ({ stack }) => (stack.env.CONTROLLER_OPTIONAL_API_URLPATTERN_PREFIX = "/api/"),
        /HTTP 404/,
        "gateway",
      ],
    ]) {
      it(
        title,
        withStack(
          async (context) => {
            const { stack, declare } = context;
            await declare().up();
            const before = stack.stateText();
            spoil(context);
            await assert.rejects(stack.refresh(), message);
            await assert.rejects(stack.destroy(), message);
            assert.equal(stack.stateText(), before);
          },
          { dialect },
        ),
      );
    }
  });
});
