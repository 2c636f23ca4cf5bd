import { type ChangeContext, type Effect, valueAt } from "../../../kit";

export const SUSPENDED = 3;
export const POWERED_ON = 4;

export const PREVENTED =
  "The VM would have to be powered off, which `preventUpdatePowerOff` forbids. Remove that setting, or declare `powerOn: false` for one run.";

/** Whether the VM has a guest to bring back. A suspended one counts, unless the program declares it off. */
export const isUp = (live: { powerOn?: unknown; status?: unknown }, args: { powerOn?: unknown }): boolean =>
  live.powerOn === true || (live.status === SUSPENDED && args.powerOn !== false);

type Decide = (change: ChangeContext) => Effect;

/** For a change that a VM takes only while it is off. */
export const whileOff: Decide = ({ before, args, alsoWrites }) => {
  if (!isUp(before, args) || (args.powerOn === false && alsoWrites(["powerOn"]))) return "update";
  return args.preventUpdatePowerOff === true ? { refuse: PREVENTED } : "restart";
};

export const whileOffIf =
  (needsOff: (change: ChangeContext) => boolean): Decide =>
  (change) =>
    needsOff(change) ? whileOff(change) : "update";

/** A running VM only grows, and only if the server already has the flag. */
export const growsWith = (hotAdd: string): Decide =>
  whileOffIf(({ before, from, to }) => !(valueAt(before, hotAdd) === true && Number(to) > Number(from)));
