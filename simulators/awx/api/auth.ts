import type { Hono } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { ADMIN, randomSecret, type User } from "../accounts";
import { ApiError, forbidden } from "../errors";
import { choice, text } from "../models/fields";
import { parseFields } from "../models/model";
import type { Server } from "../server";
import type { Row, Values } from "../store/table";
import { type ApiContext, type ApiEnv, bodyOf, type Call, type Handler, serve, type Verbs } from "./call";
import { paginate } from "./lists";
import { missing } from "./locate";

const SESSION_COOKIE = "awx_sessionid";
const TOKEN_FIELDS = { description: text(), scope: choice(["read", "write", "read write"], "write") };

export function authenticate(c: ApiContext, server: Server): User {
  const { accounts } = server;
  const [scheme = "", credentials = ""] = (c.req.header("authorization") ?? "").split(" ");
  let user: User | undefined;
  if (/^bearer$/i.test(scheme)) {
    const [token] = accounts.tokens.where({ name: credentials });
    if (token?.scope === "read" && !["GET", "HEAD", "OPTIONS"].includes(c.req.method)) throw forbidden();
    user = accounts.user(token?.user);
  } else if (/^basic$/i.test(scheme)) {
    const [username, ...password] = Buffer.from(credentials, "base64").toString().split(":");
    user = server.dialects.has("token-only") ? undefined : accounts.login(username, password.join(":"));
  } else {
    user = c.env.raw.trusted ? ADMIN : accounts.sessions.get(getCookie(c, SESSION_COOKIE) ?? "");
  }
  if (user) return user;
  throw new ApiError(
    401,
    { detail: "Authentication credentials were not provided. To establish a login session, visit /api/login/." },
    { "WWW-Authenticate": "Bearer realm=api authorization_url=/api/o/authorize/" },
  );
}

export function offerCsrfToken(c: ApiContext): void {
  setCookie(c, "csrftoken", getCookie(c, "csrftoken") ?? randomSecret());
}

/** The login form that browsers and the `awx` command use. */
export function logIn(c: ApiContext, server: Server): Response {
  const csrf = getCookie(c, "csrftoken");
  if (!csrf || csrf !== c.req.header("x-csrftoken")) return c.html("<h1>CSRF verification failed.</h1>", 403);
  const form = new URLSearchParams(c.env.raw.body.toString());
  const user = server.accounts.login(form.get("username"), form.get("password"));
  if (!user) return c.html("<h1>Please enter a correct username and password.</h1>", 401);
  const session = randomSecret();
  server.accounts.sessions.set(session, user);
  setCookie(c, SESSION_COOKIE, session, { httpOnly: true });
  c.header("X-API-Session-Cookie-Name", SESSION_COOKIE);
  return c.redirect(form.get("next") ?? "/api/");
}

export function serveAccount(routes: Hono<ApiEnv>): void {
  const users =
    (seen: (call: Call) => User[]): Handler =>
    (c, call) =>
      c.json(paginate(call, seen(call), (user) => showUser(call, user)));
  const tokens: Verbs = {
    GET(c, call) {
      const seen = call.server.accounts.tokens.all().filter((token) => isOpenTo(call, token.user));
      return c.json(paginate(call, seen, (token) => showToken(call, token)));
    },
    POST(c, call) {
      const { scope, description } = parseFields(call, TOKEN_FIELDS, bodyOf(c), false);
      const token = call.server.accounts.issueToken(call.user, String(scope), String(description));
      return c.json({ ...showToken(call, token), token: token.name }, 201);
    },
  };
  serve(routes, "/me", { GET: users(({ user }) => [user]) });
  serve(routes, "/users", {
    GET: users((call) => call.server.accounts.users.filter(({ id, grants }) => !grants || isOpenTo(call, id))),
  });
  serve(routes, "/tokens", tokens);
  serve(routes, "/users/:key/personal_tokens", tokens);
  serve(routes, "/tokens/:key", {
    GET: (c, call) => c.json(showToken(call, locateToken(c))),
    DELETE(c, call) {
      call.server.accounts.tokens.delete(locateToken(c));
      return c.body(null, 204);
    },
  });
}

const isOpenTo = ({ user }: Call, owner: unknown): boolean => !user.grants || user.id === owner;

function showUser({ server, base, seesAll }: Call, { id, username, grants }: User): Values {
  // Nothing is ever hidden from a real superuser, so `forbid` costs them the title.
  const is_superuser = !grants && (seesAll || server.forbidden.isEmpty);
  const person = { first_name: "", last_name: "", email: "" };
  return { id, type: "user", url: `${base}users/${id}/`, username, ...person, is_superuser, is_system_auditor: false };
}

function locateToken(c: ApiContext): Row {
  const { server } = c.var.call;
  const token = server.accounts.tokens.get(Number(c.req.param("key")));
  if (!token) throw missing(server, "OAuth2AccessToken");
  if (!isOpenTo(c.var.call, token.user)) throw forbidden();
  return token;
}

function showToken(call: Call, { name: _secret, ...token }: Row): Values {
  return { ...token, type: "o_auth2_access_token", url: `${call.base}tokens/${token.id}/`, token: "************" };
}
