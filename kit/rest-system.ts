import { defineSystem, type Setting, type System, waysToSet } from "../core/connection/system";
import { SteadyError } from "../core/errors";
import { serverAddress, tlsOptions } from "../core/http/endpoint";
import { RestClient, type RestClientOptions } from "./rest-client";

export interface RestSystemOptions extends Pick<RestClientOptions, "gone" | "explain" | "concurrency" | "timeoutMs"> {
  /** The config namespace. In upper case it starts the variables: `notes:url` is also `NOTES_URL`. */
  readonly name: string;
  /** The headers that carry the token; a bearer token by default. `false` for an API without a login. */
  readonly login?: false | ((token: string) => Record<string, string>);
}

export type RestSettings = Readonly<Record<"url" | "token" | "caBundle" | "movedFrom", Setting>> & {
  readonly insecure: Setting & { readonly type: "boolean" };
};

const bearer = (token: string): Record<string, string> => ({ authorization: `Bearer ${token}` });

/** A JSON API that is reached with a URL and a token. */
export function restSystem({ name, login = bearer, ...options }: RestSystemOptions): System<RestClient, RestSettings> {
  const prefix = `${name.toUpperCase().replaceAll("-", "_")}_`;
  const settings = {
    url: { doc: "The API's address. `https://` is assumed.", address: true, env: [`${prefix}URL`] },
    token: { doc: "The token to log in with.", secret: true, env: [`${prefix}TOKEN`] },
    caBundle: { doc: "Further certificates to trust, as PEM text or a file's path.", env: [`${prefix}CA_BUNDLE`] },
    insecure: { doc: "Whether to accept any certificate.", type: "boolean", env: [`${prefix}INSECURE`] },
  } as const;
  const need = (key: "url" | "token", value: string | undefined): string => {
    if (value?.trim()) return value.trim();
    throw new SteadyError(`The ${key} of ${name} is missing. Set it with ${waysToSet({ name, settings }, key)}.`);
  };
  const server = ({ url }: { url?: string }): string => serverAddress(need("url", url));
  const headers = ({ token }: { token?: string }): Record<string, string> => (login ? login(need("token", token)) : {});
  return defineSystem({
    name,
    settings,
    families: [prefix],
    server,
    requireLogin: headers,
    connect(values, env): RestClient {
      const tls = tlsOptions(!values.insecure, values.caBundle);
      return new RestClient({ ...options, baseUrl: server(values), headers: headers(values), tls, env });
    },
  });
}
