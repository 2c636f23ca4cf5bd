// Turns a program that is data into resources. The same file runs in process and under the real CLI.
//
// A program is `{ providers, resources }`. In arguments, `{ $secret: value }` is a secret and
// `{ $output: [resource, key] }` is the output of a resource that comes earlier.

function interpret(pulumi, library, { providers, resources }, { hasTransforms = false } = {}) {
  const made = {};
  const explicit = {};

  const inputOf = (value) => {
    if (typeof value !== "object" || value === null) return value;
    if (Array.isArray(value)) return value.map(inputOf);
    if ("$secret" in value) return pulumi.secret(value.$secret);
    if ("$output" in value) return made[value.$output[0]][value.$output[1]];
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, inputOf(inner)]));
  };

  const withValueAt = (tree, [key, ...rest], value) => {
    if (key === undefined) return value;
    if (pulumi.Output.isInstance(tree)) return tree.apply((inner) => withValueAt(inner, [key, ...rest], value));
    return { ...tree, [key]: withValueAt(tree?.[key], rest, value) };
  };

  for (const { name, class: className, args, get, options } of resources) {
    const [system, type] = className.split(".");
    const { dependsOn = [], provider, transform, ...opts } = options;
    opts.dependsOn = dependsOn.map((other) => made[other]);
    if (provider) {
      explicit[system] ??= new library[system].Provider(`${system}-provider`, providers[system]);
      opts.provider = explicit[system];
    }
    if (transform) {
      const add = ({ props, opts }) => ({ props: withValueAt(props, transform.path, inputOf(transform.value)), opts });
      opts[transform.modern && hasTransforms ? "transforms" : "transformations"] = [add];
    }
    const Class = library[system][type];
    made[name] = get === undefined ? new Class(name, inputOf(args), opts) : Class.get(name, get, {}, opts);
  }
}

module.exports = { interpret };
