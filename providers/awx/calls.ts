import { type Api, SteadyError } from "../../kit";
import type { AwxTypes, Model } from "./declarations";
import { checkDelete, deleteObject } from "./deletion";
import { candidates, lookUp, warnIfMissing } from "./lookups";
import { AWX_ID, idsOf, scopeOf } from "./objects";
import { read } from "./read";
import { create, namesake, plan, update } from "./write";

/** The calls of any AWX object, from the declarations of its fields. */
export function awxCalls(model: Model): Api<AwxTypes> {
  const [parent] = model.within;
  const usual: Api<AwxTypes> = {
    read: (context) => read(context, model),
    create: (context) => create(context, model),
    update: (context) => update(context, model),
    checkDelete: (context) => checkDelete(context, model),
    delete: (context) => deleteObject(context, model),

    async identify(_context, given) {
      if (AWX_ID.test(given)) return given;
      throw new SteadyError(`"${given}" is not an AWX id. Give the number from the object's URL.`);
    },

    async find(context) {
      const holder = await namesake(context, model);
      return holder && !holder.pending_deletion ? String(holder.id) : undefined;
    },

    async lookUp({ client, path, name, current, shared }) {
      const field = model.fields.find(({ key }) => key === path[0]);
      const scope = field === parent ? {} : scopeOf(current.raw.row);
      return field ? idsOf(await candidates(client, field, name, scope, shared)) : [];
    },

    async checkNew(context) {
      for (const field of model.fields) if (field.refersTo) await warnIfMissing(context, field);
    },

    async validate(context) {
      const { client, args } = context;
      // A write would say if the parent's id is wrong, but the old object may be gone by then.
      if (parent && args[parent.key] && !parent.refuses) await lookUp(client, parent, String(args[parent.key]));
      await plan(context, model, args);
    },
  };
  return { ...usual, ...model.calls?.(usual) };
}
