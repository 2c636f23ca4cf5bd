import {
  type Authenticator,
  basicCredentials,
  bearerLogin,
  type Grant,
  type HttpRequest,
  type HttpResponse,
  issuedToken,
  now,
  readToken,
  rotateToken,
} from "../../../kit";

export type Login = { readonly org: string } & (
  | { readonly kind: "password"; readonly user: string; readonly password: string }
  | { readonly kind: "serviceAccountTokenFile" | "apiTokenFile" | "apiToken" | "token"; readonly value: string }
);

type Send = (request: HttpRequest) => Promise<HttpResponse>;

/** How long a login made because of a 403 is taken to prove that further ones are not about expiry. */
const PROOF_STANDS_MS = 60_000;

export const isSystem = ({ org }: Login): boolean => org.toLowerCase() === "system";

const issued = (token: unknown): string => issuedToken(token, "the URL");

async function exchange(send: Send, login: Login, token: string): Promise<Grant> {
  const response = await send({
    method: "POST",
    path: isSystem(login) ? "/oauth/provider/token" : `/oauth/tenant/${encodeURIComponent(login.org)}/token`,
    headers: { accept: "application/json", "content-type": "application/x-www-form-urlencoded" },
    body: new URLSearchParams({ grant_type: "refresh_token", refresh_token: token }).toString(),
    anonymous: true,
    repeatable: login.kind !== "serviceAccountTokenFile",
  }).catch((error: unknown) => {
    // Tokens from files are not among the secrets that messages are searched for.
    if (error instanceof Error) error.message = `${login.kind}: ${error.message.replaceAll(token, "[secret]")}`;
    throw error;
  });
  const grant = response.json<{ access_token?: string; refresh_token?: string | null } | null>();
  return { accessToken: issued(grant?.access_token), refreshToken: grant?.refresh_token ?? undefined };
}

async function logIn(send: Send, login: Login): Promise<string> {
  if (login.kind === "password") {
    const { headers } = await send({
      method: "POST",
      path: `/cloudapi/1.0.0/sessions${isSystem(login) ? "/provider" : ""}`,
      headers: { authorization: basicCredentials(`${login.user}@${login.org}`, login.password) },
      anonymous: true,
      repeatable: true,
    });
    return issued(headers["x-vmware-vcloud-access-token"]);
  }
  const file = { setting: login.kind, path: login.value };
  const trade = (token: string): Promise<Grant> => exchange(send, login, token);
  if (login.kind === "serviceAccountTokenFile") return rotateToken(file, trade);
  return (await trade(login.kind === "apiTokenFile" ? readToken(file) : login.value)).accessToken;
}

export function authenticator(send: Send, login: Login): Authenticator {
  if (login.kind === "token") {
    return { headers: async () => ({ authorization: `Bearer ${login.value.replace(/^bearer\s+/i, "")}` }) };
  }
  let proven: { authorization: string; at: number } | undefined;
  let doubted = false;
  const bearer = bearerLogin(async () => {
    const token = await logIn(send, login);
    if (doubted) proven = { authorization: `Bearer ${token.trim()}`, at: now() };
    doubted = false;
    return token;
  });
  return {
    headers: bearer.headers,
    // Some releases answer an expired login with 403, as all do for what is gone.
    async renew(response, sent) {
      if (response.status === 403) {
        if (proven && proven.authorization === sent.authorization && now() - proven.at < PROOF_STANDS_MS) return false;
        doubted = true;
      }
      try {
        return (await bearer.renew?.({ ...response, status: 401 }, sent)) === true;
      } finally {
        doubted = false;
      }
    },
  };
}
