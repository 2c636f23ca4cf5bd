import type { Api, Fields } from "../../kit";
import { create, namesake } from "./create";
import type { AwxKind, AwxTypes, Model } from "./declarations";
import { checkDelete, deleteObject } from "./deletion";
import { identify } from "./identify";
import { candidates, lookUp, warnIfMissing } from "./lookups";
import { idsOf, scopeOf } from "./objects";
import { plan } from "./plan";
import { read } from "./read";
import { awxField } from "./storage";
import { update } from "./update";

/** The calls of any AWX object, from the declarations of its fields. */
export function awxCalls(described: AwxKind & { fields: Fields; within?: readonly string[] }): Api<AwxTypes> {
  const fields = Object.entries(described.fields).map(([key, field]) => awxField(key, field));
  const within = (described.within ?? []).flatMap((name) => fields.filter(({ key }) => key === name));
  const model: Model = { ...described, declarations: described.fields, fields, within };
  const [parent] = within;
  const usual: Api<AwxTypes> = {
    read: (context) => read({ ...context, model }),
    create: (context) => create({ ...context, model }),
    update: (context) => update({ ...context, model }),
    checkDelete: (context) => checkDelete({ ...context, model }),
    delete: (context) => deleteObject({ ...context, model }),

    identify: (context, given) => identify({ ...context, model }, given),
    async find(context) {
      const holder = await namesake({ ...context, model });
      return holder && !holder.pending_deletion ? String(holder.id) : undefined;
    },

    async lookUp({ client, path, name, current, shared }) {
      const field = fields.find(({ key }) => key === path[0]);
      const scope = field === parent ? {} : scopeOf(current.raw.row);
      return field ? idsOf(await candidates({ client, field, scope, shared }, name)) : [];
    },

    async checkNew(context) {
      for (const field of fields) if (field.refersTo) await warnIfMissing(context, field);
    },

    async validate(context) {
      const { client, args } = context;
      // A write would say if the parent's id is wrong, but the old object may be gone by then.
      if (parent && args[parent.key] && !parent.refuses)
        await lookUp({ client, field: parent }, String(args[parent.key]));
      await plan({ ...context, model }, args);
    },
  };
  return { ...usual, ...model.calls?.(usual) };
}
