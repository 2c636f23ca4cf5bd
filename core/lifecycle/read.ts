import type { dynamic } from "@pulumi/pulumi";
import { SteadyError } from "../errors";
import { object } from "../schema/collections";
import { publicPath } from "../schema/explain";
import { brokenRules, parseArgs } from "../schema/parse";
import { ownedView } from "../schema/views";
import { valueAt } from "../values/path";
import type { ValueMap } from "../values/value";
import { identify } from "./create";
import { commonFields, type Definition } from "./definition";
import { shortHash } from "./hash";
import type { Host } from "./host";
import { packInputs } from "./inputs";
import { Operation } from "./operation";
import { META, type Request } from "./request";
import { markSecrets, sealState } from "./secrets";
import { unpackState } from "./state";

/** The static `get`: an object that the stack looks at and never manages. */
async function get(
  host: Host,
  definition: Definition,
  given: string,
  props: ValueMap,
  request: Request,
): Promise<dynamic.ReadResult> {
  const { args, problems } = parseArgs(object(commonFields), { reveal: props.reveal ?? null });
  const [problem] = [
    ...problems,
    ...brokenRules(
      definition.rules.filter(({ on }) => on[0] === "reveal"),
      args,
    ),
  ];
  if (problem) throw new SteadyError(`${publicPath(problem.path, [])}: ${problem.reason}`);
  const secrets = request.secrets ?? [];
  const operation = new Operation(host, definition, { args, secrets, urn: request.urn });
  return operation.guard(async () => {
    const id = await identify(operation, given);
    const reading = await operation.read(id, { everything: true });
    if (!reading) throw new SteadyError(`There is no ${operation.noun} ${id} on ${operation.connection.server}.`);
    const state = { ...operation.observed(reading, args), id, key: shortHash(request.urn), secrets, external: true };
    return { id, props: sealState(definition, state) };
  });
}

export async function read(
  host: Host,
  definition: Definition,
  id: string,
  props: ValueMap,
): Promise<dynamic.ReadResult> {
  const request = JSON.parse(String(props[META] ?? "{}")) as Request;
  if (request.external) return get(host, definition, id, props, request);

  const old = unpackState(props);
  const { applied, secrets, key } = old;
  const operation = new Operation(host, definition, { args: applied, old, secrets });
  const reading = await operation.guard(() => operation.read(old.id, { shared: true, everything: old.external }));
  if (!reading) return {};

  const tree = operation.compare(reading, applied, applied);
  const state = { ...old, ...operation.observed(reading, applied, tree) };
  host.names.set(key, state.names);
  const inputs = packInputs(definition, ownedView(tree, state.names), state, ({ path }) =>
    valueAt(state.outputs, path),
  );
  return {
    id,
    props: sealState(definition, state),
    ...(!old.external && { inputs: markSecrets(definition, inputs, secrets) }),
  };
}
