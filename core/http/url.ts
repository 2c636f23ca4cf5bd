import { SteadyError } from "../errors";

type QueryValue = string | number | bigint | boolean | undefined;

/** An array repeats its key, and undefined is left out. */
export type Query = Readonly<Record<string, QueryValue | readonly QueryValue[]>>;

export interface Target {
  /** Appended to the base URL's path. Names inside it must be encoded already. */
  path: string;
  /** `path` is a link from the server. Only its path and query are used, so credentials stay with our host. */
  fromRoot?: boolean;
  query?: Query;
}

/** No message quotes the text, which may hold a password. */
export function parseBaseUrl(text: string): URL {
  const url = URL.parse(text.trim());
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new SteadyError("The server's URL is not valid: write it as https://host or https://host:port/path.");
  }
  if (url.username || url.password) {
    throw new SteadyError("The server's URL holds a user name or password: give those as settings of their own.");
  }
  return url;
}

export function resolveUrl(base: URL, { path, fromRoot, query = {} }: Target): URL {
  const { pathname, search } = fromRoot ? parseLink(base, path) : appendPath(base, path);
  const url = new URL(base.origin);
  url.pathname = pathname;
  url.search = [search.slice(1), ...encodeQuery(query)].filter(Boolean).join("&");
  return url;
}

type PathAndQuery = Pick<URL, "pathname" | "search">;

function parseLink(base: URL, href: string): PathAndQuery {
  const link = URL.parse(href, base.origin);
  if (!link) throw new SteadyError("The server gave a link that is not a URL.");
  return link;
}

function appendPath(base: URL, path: string): PathAndQuery {
  const [own = ""] = path.split("?", 1);
  // URLs fold these away, so an id of ".." would address the parent of the intended object.
  if (/(^|[/\\])(\.|%2e){1,2}([/\\]|$)/i.test(own)) {
    throw new SteadyError('A name or id of "." or ".." cannot be used in the path of a request.');
  }
  const pathname = own === "" ? base.pathname : `${base.pathname.replace(/\/+$/, "")}/${own.replace(/^\//, "")}`;
  return { pathname, search: path.slice(own.length) };
}

/** URLSearchParams and axios write a space as `+`, which not every server reads back as a space. */
function encodeQuery(query: Query): string[] {
  return Object.entries(query).flatMap(([key, values]) =>
    [values]
      .flat()
      .filter((value) => value !== undefined)
      .map((value) => `${encodeURIComponent(key)}=${encodeURIComponent(String(value))}`),
  );
}
