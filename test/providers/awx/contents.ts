import { Group, Host, InventorySource } from "../../../providers/awx";
import { create, inventory, read } from "../../simulators/support";
import { withStack } from "./stack";

/** Fills a simulator with what hosts, groups and sources refer to. Within each kind, ids follow the order here. */
export async function furnish(sim) {
  for (const name of ["prod", "stage"]) await inventory(sim, name);
  const [aws] = (await read(sim, "credential_types/?namespace=aws")).results;
  for (const name of ["first", "second"]) {
    await create(sim, "projects/", { name, scm_type: "git", scm_url: "https://git.example/a", allow_override: true });
    await create(sim, "credentials/", { name, credential_type: aws.id, organization: 1 });
    await create(sim, "execution_environments/", { name, image: "images.example/ee" });
  }
  sim.settle();
}

/** Like `withStack`, with shorthands for objects in the inventory "prod". Each resource has its object's name. */
export function withContents(test, options = {}) {
  return withStack(async (given) => {
    const { sim, stack } = given;
    await furnish(sim);
    const declarer =
      (resource, defaults = {}) =>
      (name, args = {}, more = {}) =>
        stack.declare(name, resource, { name, inventory: "prod", ...defaults, ...args }, more);
    const theirs = (collection, name, more = {}) => create(sim, `${collection}/`, { name, inventory: 1, ...more });
    const source = declarer(InventorySource, { source: "scm", sourceProject: "first" });
    return test({ ...given, theirs, source, host: declarer(Host), group: declarer(Group) });
  }, options);
}
