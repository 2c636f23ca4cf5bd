import type { Authenticator, Grant, HttpError, HttpRequest, HttpResponse } from "../../../kit";
import {
  basicCredentials,
  bearerLogin,
  hasStatus,
  ifReadable,
  issuedToken,
  rotateToken,
  SteadyError,
} from "../../../kit";
import { loginOf, type VraSettings, ways } from "../settings";

type Send = (request: HttpRequest) => Promise<HttpResponse>;

const isRefusal = (error: unknown): error is HttpError => hasStatus(error, 400, 401, 403, 404);

const REDIRECTS = [301, 302, 303, 307, 308];
/** How a server, or a portal in front of it, declines to give its config to a visitor who has not logged in. */
const DECLINED = [...REDIRECTS, 401, 403];

const issued = (token: unknown): string => issuedToken(token, "vra:url");

const fieldOf = (response: HttpResponse, key: string): string | undefined =>
  ifReadable(() => response.json<Record<string, string | null>>()[key]) ?? undefined;

/** The logins of both generations. Each gives an access token. */
export function authenticator(send: Send, settings: VraSettings): Authenticator {
  const { kind, value } = loginOf(settings);
  const { username, domain } = settings;
  let generation: "old" | "current" | "unknown" | undefined;
  /** The newest refresh token that the server gave, which replaces a single-use one for the rest of the run. */
  let successor: string | undefined;

  async function logIn(): Promise<string> {
    generation ??= await askGeneration();
    if (kind === "password") return withPassword();
    if (kind === "serviceAccountTokenFile")
      return rotateToken({ setting: kind, path: value }, (token) => exchange(token));
    const { accessToken, refreshToken } = await exchange(successor ?? value);
    successor = refreshToken ?? successor;
    return accessToken;
  }

  async function askGeneration(): Promise<"old" | "current" | "unknown"> {
    const path = "/automation/config.json";
    const accept = [404, ...DECLINED];
    const response = await send({ method: "GET", path, fromRoot: true, anonymous: true, accept });
    if (DECLINED.includes(response.status)) return "unknown";
    const version = Buffer.from(String(fieldOf(response, "applicationVersion") ?? ""), "base64").toString();
    return Number(/(\d+)(\.\d+){3}/.exec(version)?.[1]) >= 9 ? "current" : "old";
  }

  /** An organization that was upgraded from 8 may keep its old login, which names no organization. */
  async function byGeneration<T>(old: () => Promise<T>, current: (organization: string) => Promise<T>): Promise<T> {
    const how = ways("organization");
    const organization = settings.organization?.trim();
    if (generation === "old") return old();
    if (organization?.toLowerCase() === "system")
      throw new SteadyError(`The organization System holds no deployments. Name a tenant with ${how}.`);
    const isUnknown = generation === "unknown";
    if (organization !== undefined) {
      // Aria Automation 8 lacks the route, and may redirect that too.
      return current(organization).catch((error: unknown) =>
        isUnknown && hasStatus(error, 404, ...REDIRECTS) ? old() : Promise.reject(error),
      );
    }
    return old().catch((error: unknown) => {
      if (!isRefusal(error)) throw error;
      if (isUnknown) error.message += `\nIf this is VCF Automation 9, set an organization with ${how}.`;
      else error.message = `VCF Automation 9 needs an organization. Set one with ${how}. Without it, ${error.message}`;
      throw error;
    });
  }

  function post(request: Omit<HttpRequest, "method">, token?: string): Promise<HttpResponse> {
    const repeatable = kind !== "serviceAccountTokenFile";
    return send({ ...request, method: "POST", anonymous: true, repeatable }).catch((error: unknown) => {
      if (error instanceof Error) {
        // Tokens from a file or from the server are not among the secrets that messages are searched for.
        const message = token ? error.message.replaceAll(token, "[secret]") : error.message;
        error.message = `the login with vra:${kind} failed: ${message}`;
      }
      throw error;
    });
  }

  async function iaasLogin(refreshToken: string): Promise<string> {
    return issued(fieldOf(await post({ path: "/iaas/api/login", json: { refreshToken } }, refreshToken), "token"));
  }

  async function oauthLogin(organization: string, token: string): Promise<Grant> {
    const request = {
      path: `/tm/oauth/tenant/${encodeURIComponent(organization)}/token`,
      fromRoot: true,
      headers: { "content-type": "application/x-www-form-urlencoded" },
      body: new URLSearchParams({ grant_type: "refresh_token", refresh_token: token }).toString(),
    };
    const response = await post(request, token);
    return { accessToken: issued(fieldOf(response, "access_token")), refreshToken: fieldOf(response, "refresh_token") };
  }

  function exchange(token: string): Promise<Grant> {
    const old = async (): Promise<Grant> => ({ accessToken: await iaasLogin(token) });
    return byGeneration(old, (organization) =>
      oauthLogin(organization, token).catch((error: unknown) => {
        if (!isRefusal(error) || kind !== "refreshToken") throw error;
        return old().catch(() => Promise.reject(error));
      }),
    );
  }

  function withPassword(): Promise<string> {
    return byGeneration(
      async () => {
        const path = "/csp/gateway/am/api/login?access_token";
        const response = await post({ path, json: { username, password: value, domain } });
        return iaasLogin(issued(fieldOf(response, "refresh_token")));
      },
      async (organization) => {
        const authorization = basicCredentials(`${username}@${organization}`, value);
        const headers = { authorization, accept: "application/json;version=9.0.0" };
        const response = await post({ path: "/cloudapi/1.0.0/sessions", fromRoot: true, headers });
        return issued(response.headers["x-vmware-vcloud-access-token"]);
      },
    );
  }

  if (kind !== "accessToken") return bearerLogin(logIn);
  return { headers: async () => ({ authorization: `Bearer ${value.replace(/^bearer\s+/i, "")}` }) };
}
