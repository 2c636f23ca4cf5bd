import { ORGANIZATION, USER } from "../accounts";
import { ApiError, invalid } from "../errors";
import { type App, bodyOf, type Call, textOf } from "./http";

export function loginRoutes(app: App): void {
  app.get("/automation/config.json", (c) => {
    const { dialects, isVcfa } = c.var.server;
    if (dialects.has("config-redirect")) return c.redirect("/login?redirect=%2Fautomation%2F");
    return isVcfa ? c.json({ applicationVersion: btoa("9.0.0.0") }) : c.body(null, 404);
  });

  app.post("/iaas/api/login", (c) => {
    const { accounts, isVcfa } = c.var.server;
    const grant = isVcfa ? undefined : accounts.exchange(textOf(bodyOf(c), "refreshToken") ?? "");
    if (!grant) throw invalid("Invalid refresh token");
    return c.json({ tokenType: "Bearer", token: grant.accessToken });
  });

  app.post("/csp/gateway/am/api/login", (c) => {
    const { accounts, isVcfa } = c.var.server;
    if (isVcfa) return c.notFound();
    const { username, password, domain = USER.domain } = bodyOf(c);
    if (username !== USER.username || password !== USER.password || domain !== USER.domain) {
      throw invalid("Invalid username or password");
    }
    if (c.req.query("access_token") === undefined) return c.json({ cspAuthToken: accounts.issueAccessToken() });
    return c.json({ refresh_token: accounts.issueRefreshToken() });
  });

  app.post("/tm/oauth/tenant/:org/token", oauth);
  app.post("/oauth/tenant/:org/token", oauth);

  app.post("/cloudapi/1.0.0/sessions", (c) => {
    const { accounts, isVcfa } = c.var.server;
    if (!isVcfa) return c.notFound();
    if (!c.req.header("accept")?.includes("version=")) throw new ApiError(406, "The Accept header needs a version");
    const expected = `Basic ${btoa(`${USER.username}@${ORGANIZATION}:${USER.password}`)}`;
    if (c.req.header("authorization") !== expected) throw new ApiError(401);
    c.header("x-vmware-vcloud-access-token", accounts.issueAccessToken());
    return c.json({ user: { name: USER.username }, org: { name: ORGANIZATION } });
  });
}

function oauth(c: Call): Response | Promise<Response> {
  const { accounts, isVcfa } = c.var.server;
  if (!isVcfa) return c.notFound();
  const form = new URLSearchParams(c.env.raw.body.toString());
  if (form.get("grant_type") !== "refresh_token") return c.json({ error: "unsupported_grant_type" }, 400);
  const grant = c.req.param("org") === ORGANIZATION && accounts.exchange(form.get("refresh_token") ?? "");
  if (!grant) return c.json({ error: "invalid_grant", error_description: "Invalid refresh token" }, 400);
  const { accessToken, successor } = grant;
  return c.json({ access_token: accessToken, token_type: "Bearer", expires_in: 3600, refresh_token: successor });
}
