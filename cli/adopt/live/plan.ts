import type { Config } from "../../../core/connection/settings";
import type { Environment } from "../../../core/connection/system";
import { formatPath } from "../../../core/values/path";
import { own, type ValueMap } from "../../../core/values/value";
import { withContents } from "../contents";
import { concealName } from "../secrets/conceal";
import { KnownSecrets } from "../secrets/known";
import type { Adopted, Found, Omission, Plan } from "../types";
import { rewrite } from "../values";
import { chosenValues, type Declaration, mappingOf, safeValues } from "./declare";
import { References } from "./references";
import { addressOf, Server } from "./server";
import { sources } from "./sources";
import type { Filter, Live, Source } from "./types";

function sourceFor(system: string, filter: Filter): Source {
  const source = own(sources, system)?.();
  if (!source) throw new Error(`--from: choose one of ${Object.keys(sources).join(", ")}.`);
  const takes = source.filters.map((name) => `--${name}`).join(", ");
  for (const [name, value] of Object.entries(filter)) {
    if (!source.filters.includes(name as keyof Filter))
      throw new Error(`--${name} does not apply to ${system}, which takes ${takes}.`);
    if (value.trim() === "") throw new Error(`--${name} must not be blank.`);
  }
  return source;
}

function foundOf(object: Live, server: string, { mask }: Source): Found {
  const { definition, id, name, reading } = object;
  const values = rewrite(reading.live, (value) => (value === mask ? "" : undefined)) as ValueMap;
  return {
    address: addressOf(definition, object),
    name: name || definition.name.toLowerCase(),
    type: definition.token,
    id,
    provider: server,
    values,
  };
}

/** Reads the server, and writes nothing there. */
export async function planFromServer(
  system: string,
  filter: Filter,
  config: () => Promise<Config>,
  env: Environment,
): Promise<Plan> {
  const source = sourceFor(system, filter);
  const server = new Server(system, source, await config(), env);
  const objects = await server.readAll(filter);
  const { connection } = server;
  const everything = objects.map((object) => foundOf(object, connection.server, source));
  const sensitive = connection.secrets.filter((secret) => typeof secret === "string");
  const secrets = new KnownSecrets({ sensitive, objects: everything });

  async function declare(object: Live, found: Found): Promise<Declaration | string> {
    const chosen = chosenValues(object, found, source, filter);
    if (typeof chosen === "string") return chosen;
    return server.secretsIn(object, chosen.args).then(
      (paths) => safeValues(object, chosen, source.secrets?.(paths, chosen.args) ?? paths, secrets),
      ({ message }: Error) => `its secrets could not be told from its other values: ${message}`,
    );
  }
  const results = await Promise.all(
    objects.map(async (object, index) => {
      const found = concealName(everything[index] as Found, index, secrets);
      return { object, found, declared: await declare(object, found) };
    }),
  );

  const safe = (text: string): string => (secrets.occurIn(text) ? "[not shown, since it may hold a secret]" : text);
  const told = (omissions: Omission[]): Omission[] =>
    omissions.map(({ address, reason }) => ({ address: address.replace(/".*"/s, safe), reason: safe(reason) }));
  const references = new References(
    results.flatMap(({ object, declared }) => (typeof declared === "string" ? [] : object)),
    source,
  );
  const adopted: Adopted[] = [];
  const leftOut = [...server.skipped];
  for (const { object, found, declared } of results) {
    if (typeof declared === "string") {
      leftOut.push({ address: found.address, reason: declared });
      continue;
    }
    const { definition, id } = object;
    const { args, links } = references.in(object, declared.args, (name) => secrets.occurIn(name));
    adopted.push({
      ...{ found, definition, id, args },
      mapping: mappingOf(definition.token),
      hasSecretId: false,
      provider: undefined,
      remarks: [...object.remarks.map(safe), ...declared.remarks],
      linkAt: (path) => links.get(formatPath(path)),
    });
  }
  return {
    tool: "server",
    server: connection.server,
    adopted: withContents(adopted),
    leftOut: told(leftOut),
    unread: told(server.unread),
    released: [],
    warnings: [],
  };
}
