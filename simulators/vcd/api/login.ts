import { ADMINISTRATOR, TENANT, type User } from "../accounts";
import { hrefOf, link, mediaType } from "../documents/references";
import { fixedId, newId, ROLE_ID } from "../ids";
import type { Named } from "../model";
import type { Server } from "../server";
import { element, leaves, printXml, VERSIONS_NAMESPACE } from "../xml";
import { type App, bodyText, type Exchange, reply } from "./exchange";

const SESSIONS = "/cloudapi/1.0.0/sessions";

const orgOf = (server: Server, user: User): Named =>
  user.system ? { id: fixedId("org", 30), name: "System" } : server.org;

function session(server: Server, user: User): object {
  const role = user.system ? "System Administrator" : server.accounts.role;
  return {
    id: newId("session"),
    user: { name: user.name, id: fixedId("user", user.system ? 31 : 32) },
    org: orgOf(server, user),
    location: "simulator",
    roles: [role],
    roleRefs: [{ name: role, id: ROLE_ID }],
    sessionIdleTimeoutMinutes: 30,
  };
}

/** What needs neither a login nor a version. */
export function openRoutes(app: App): void {
  app.get("/api/versions", (c) => {
    const { versions, base } = c.var.server;
    const info = (tag: string, Version: string): ReturnType<typeof element> =>
      element(tag, { deprecated: false }, leaves({ Version, LoginUrl: base + SESSIONS }));
    const alpha = c.var.server.has("extra-elements") && info("AlphaVersion", "40.0.0-alpha");
    const document = element(
      "SupportedVersions",
      {},
      versions.map((version) => info("VersionInfo", version)),
      alpha,
    );
    return c.body(printXml(document, { defaultNamespace: VERSIONS_NAMESPACE }), 200, { "content-type": "text/xml" });
  });
  const exchange = (c: Exchange): Response => {
    const { accounts, org } = c.var.server;
    const form = new URLSearchParams(bodyText(c));
    const tenant = c.req.param("org");
    if (form.get("grant_type") !== "refresh_token") return c.json({ error: "unsupported_grant_type" }, 400);
    const known = tenant === undefined || tenant.toLowerCase() === org.name.toLowerCase();
    const tokens = known && accounts.exchange(form.get("refresh_token") ?? "", tenant === undefined);
    return tokens
      ? c.json({ ...tokens, token_type: "Bearer", expires_in: 2_592_000 })
      : c.json({ error: "invalid_grant" }, 400);
  };
  app.post("/oauth/tenant/:org/token", exchange);
  app.post("/oauth/provider/token", exchange);
}

export function loginRoutes(app: App): void {
  for (const user of [TENANT, ADMINISTRATOR]) {
    app.post(user.system ? `${SESSIONS}/provider` : SESSIONS, (c) => {
      const { server } = c.var;
      const basic = /^basic (.+)$/i.exec(c.req.header("authorization") ?? "")?.[1] ?? "";
      const [, login = "", password] = /^([^:]*):(.*)$/s.exec(Buffer.from(basic, "base64").toString()) ?? [];
      const right =
        login.toLowerCase() === `${user.name}@${orgOf(server, user).name}`.toLowerCase() && password === user.password;
      if (!right) return c.body(null, 401);
      return c.json(session(server, user), 200, {
        "X-VMWARE-VCLOUD-ACCESS-TOKEN": server.accounts.openSession(user),
        "X-VMWARE-VCLOUD-TOKEN-TYPE": "Bearer",
      });
    });
  }
}

export function sessionRoutes(app: App): void {
  app.get(`${SESSIONS}/current`, (c) => c.json(session(c.var.server, c.var.user)));
  app.get("/api/session", (c) => {
    const { server, user } = c.var;
    return reply(
      c,
      element(
        "Session",
        {
          user: user.name,
          org: orgOf(server, user).name,
          href: `${server.base}/api/session`,
          type: mediaType("session"),
        },
        link("down", `${server.base}/api/org/`, "orgList"),
        link("down", hrefOf(server, server.org.id), "org", server.org.name),
        link("down", `${server.base}/api/query`, "query.queryList"),
      ),
    );
  });
  app.on("DELETE", ["/api/session", `${SESSIONS}/current`], (c) => {
    c.var.server.accounts.logOut(c.var.token);
    return c.body(null, 204);
  });
}
