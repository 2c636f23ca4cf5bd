import { type Field, fieldAt } from "../../core/schema/field";
import { formatPath, type Path } from "../../core/values/path";
import { isMap, own, type Value } from "../../core/values/value";
import { identity } from "./plan";
import { type Adopted, type Plan, SECRET } from "./types";
import { printable } from "./values";

export interface ConfigSecret {
  readonly key: string;
  readonly address: string;
  readonly path: string;
  readonly isJson: boolean;
}

const LINE_WIDTH = 80;

const literal = (value: Value): string => printable(JSON.stringify(value));

function propertyName(key: string): string {
  if (key === "__proto__") return `[${literal(key)}]`;
  return /^[a-z_]\w*$/i.test(key) ? key : literal(key);
}

function identifierOf(...parts: readonly (string | number)[]): string {
  const words = parts.join(" ").match(/[a-z\d]+/gi) ?? [];
  const joined = words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join("");
  return joined.replace(/^./, (first) => (/\d/.test(first) ? `n${first}` : first.toLowerCase()));
}

/** Gives out each name once, numbering the repeats. */
function namer(separator: string): (preferred: string) => string {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return (preferred) => {
    let name = preferred;
    while (taken.has(name)) {
      counts.set(preferred, (counts.get(preferred) ?? 1) + 1);
      name = `${preferred}${separator}${counts.get(preferred)}`;
    }
    taken.add(name);
    return name;
  };
}

function bracketed(open: string, items: readonly string[], close: string, depth: number): string {
  const line = items.join(", ");
  const isShort = depth > 0 && line.length + 2 * depth < LINE_WIDTH && !line.includes("\n");
  if (isShort) return open === "{" && line ? `{ ${line} }` : open + line + close;
  const indent = "  ".repeat(depth);
  return `${open}\n${items.map((item) => `${indent}  ${item},\n`).join("")}${indent}${close}`;
}

function getterFor(field: Field | undefined): string {
  const shape = field?.shape;
  if (!shape || (shape.kind === "map" && shape.fromText)) return "requireSecret";
  if (shape.kind !== "leaf" || /^(list|set) of/.test(shape.type)) return "requireSecretObject<any>";
  return shape.type === "boolean" ? "requireSecretBoolean" : "requireSecret";
}

export function programFor({ adopted, warnings, server }: Plan): { text: string; secrets: ConfigSecret[] } {
  const byIdentity = new Map(adopted.map((one) => [identity(one.found.provider, one.mapping.token, one.id), one]));
  const [variableNamed, keyNamed, resourceNamed] = [namer("_"), namer("_"), namer("-")];
  const variables = new Map<Adopted, string>();
  const started = new Set<Adopted>();
  const declarations = new Map<Adopted, string>();
  const secrets: ConfigSecret[] = [];

  function fromConfig({ found }: Adopted, path: Path, getter: string): string {
    const key = keyNamed(identifierOf(found.name, ...path));
    secrets.push({ key, address: found.address, path: formatPath(path), isJson: getter.includes("Object") });
    return `config.${getter}(${literal(key)})`;
  }

  /** The id of another adopted object, which is then declared first. In a cycle, the plain id stays. */
  function link({ found, mapping, linkAt }: Adopted, value: Value, path: Path): string | undefined {
    const { token, id, output } = linkAt?.(path) ?? {
      token: own(mapping.links, String(path[0])),
      id: value,
      output: "id",
    };
    const target = token === undefined ? undefined : byIdentity.get(identity(found.provider, token, id));
    if (!target) return undefined;
    declare(target);
    if (!declarations.has(target)) return undefined;
    if (!variables.has(target)) {
      variables.set(target, variableNamed(identifierOf(target.found.name || "the", target.definition.name)));
    }
    return `${variables.get(target)}.${output}`;
  }

  function expression(one: Adopted, value: Value, path: Path): string {
    if (value === SECRET) return fromConfig(one, path, getterFor(fieldAt(one.definition.root, path)));
    if (Array.isArray(value)) {
      const items = value.map((item, index) => expression(one, item, [...path, index]));
      return bracketed("[", items, "]", path.length);
    }
    if (!isMap(value)) return link(one, value, path) ?? literal(value);
    const entries = Object.entries(value).map(
      ([key, inner]) => `${propertyName(key)}: ${expression(one, inner, [...path, key])}`,
    );
    return bracketed("{", entries, "}", path.length);
  }

  function declare(one: Adopted): void {
    if (started.has(one)) return;
    started.add(one);
    const { found, definition, args, id } = one;
    // A URN is split at `::`.
    const unique = resourceNamed(`${definition.token} ${printable(found.name).replace(/:{2,}/g, ":")}`);
    const name = literal(unique.slice(definition.token.length + 1));
    const type = definition.token.replace(":", ".");
    // The option takes no Output, so a secret id is read from config as plain text.
    const imported = one.hasSecretId ? fromConfig(one, ["id"], "require") : literal(id);
    declarations.set(one, `new ${type}(${name}, ${expression(one, args, [])}, { import: ${imported} });`);
  }

  for (const one of adopted) declare(one);

  const comments = (lines: readonly string[]): string => lines.map((line) => `// ${printable(line)}\n`).join("");
  const systems = [...new Set(adopted.map(({ definition }) => definition.system.name))].sort();
  const imports = `import { ${systems.join(", ")} } from "pulumi-steady";`;
  const opening =
    secrets.length > 0
      ? `import * as pulumi from "@pulumi/pulumi";\n${imports}\n\nconst config = new pulumi.Config();`
      : imports;
  const blocks = [...declarations].map(([one, declaration]) => {
    const { found, remarks, provider } = one;
    const origin = `From ${found.address}${warnings.length > 0 && provider ? `, of ${provider}` : ""}`;
    return `${comments(server === undefined ? [origin, ...remarks] : remarks)}${variables.has(one) ? `const ${variables.get(one)} = ` : ""}${declaration}`;
  });
  const advice = comments([
    ...(server === undefined ? [] : [`Read from ${server}. On another server these ids may mean other objects.`]),
    "Remove each `import` option once `pulumi up` has imported the objects.",
    ...warnings,
  ]);
  return { text: `${advice}${[opening, ...blocks].join("\n\n")}\n`, secrets };
}
