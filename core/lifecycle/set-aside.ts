import { SteadyError } from "../errors";
import type { ValueMap } from "../values/value";
import { converge } from "./converge";
import { shortHash } from "./hash";
import type { Plan } from "./host";
import { Operation, type Reading } from "./operation";

const KEPT_CHARACTERS = 48;

/**
 * `pulumi up --replace` makes the new object first without asking `diff`, though the old one may hold its name.
 * The old one is then renamed for the time being. Deleting it is left to the engine, which knows of `retainOnDelete`.
 */
export async function withNameFreed(
  operation: Operation,
  { tracked, urn, secrets }: Plan,
  create: () => Promise<string>,
  isCreated: () => boolean,
): Promise<string> {
  const { host, definition, scope, connection } = operation;
  if (!tracked || tracked.server !== connection.server) return create();
  const { id } = tracked;
  const onOld = (args: ValueMap): Operation =>
    new Operation(host, definition, { args, urn, secrets, memo: tracked.memo as ValueMap, timeout: scope.timeout });
  const readOld = (): Promise<Reading | undefined> => onOld(scope.args).read(id);

  const old = await readOld();
  if (!old) return create();
  if (definition.collides?.(old.live, scope.args)) {
    throw new SteadyError(
      `The replacement needs an address that ${operation.noun} ${id} still holds. Add the resource option \`deleteBeforeReplace: true\`.`,
    );
  }
  const api = definition.api();
  const field = definition.unique?.name;
  if (field === undefined || (await api.find?.(await operation.context())) !== id) return create();

  const rename = async (name: string): Promise<void> => {
    const current = await readOld();
    if (current) await converge(onOld({ [field]: name }), current, { id, had: {} });
  };
  const name = String(scope.args[field]);
  await api.validate?.(await operation.context());
  await rename(`${[...name].slice(0, KEPT_CHARACTERS).join("")}-old-${shortHash(id).replace(/[^a-z\d]/gi, "x")}`);
  try {
    return await create();
  } catch (error) {
    // If this fails too, the next refresh shows the name as drift.
    if (!isCreated()) await rename(name).catch(() => undefined);
    throw error;
  }
}
