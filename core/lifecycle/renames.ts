import type { Names } from "../schema/field";
import type { ValueMap } from "../values/value";
import type { Definition } from "./definition";
import type { State } from "./state";

/**
 * The objects that this run renames. A resource that refers to one by name is compared after it, and would take the
 * new name for another object.
 */
export class Renames {
  private readonly newNames = new Map<string, string>();

  record({ referencedAs, unique }: Definition, { id, outputs }: State, args: ValueMap): void {
    const name = unique && args[unique.name];
    if (referencedAs && unique && typeof name === "string" && name !== outputs[unique.name])
      this.newNames.set(`${referencedAs} ${id}`, name);
  }

  /** The names under which each renamed object's id and old name both mean its new name; nothing if none is among them. */
  applyTo(names: Names): Names | undefined {
    const renamed = Object.entries(names).flatMap(([kind, byId]) => {
      const aliases = Object.entries(byId).flatMap(([id, old]) => {
        const name = this.newNames.get(`${kind} ${id}`);
        return name === undefined ? [] : [id, old].map((known) => [known, name]);
      });
      return aliases.length === 0 ? [] : [[kind, { ...byId, ...Object.fromEntries(aliases) }]];
    });
    return renamed.length === 0 ? undefined : { ...names, ...Object.fromEntries(renamed) };
  }
}
