import type { Context, CreateContext, HttpError, ReadContext, TypesOf, UpdateContext } from "../../../kit";
import type { OciClient } from "../client/client";
import type { Instance, Vnic, Volume } from "../client/model";
import type { fields, outputs } from "./fields";

/** The refusal of each part that this user cannot read. */
export type Hidden = { createVnicDetails?: HttpError; sourceDetails?: HttpError };

export interface InstanceRaw {
  readonly instance: Instance;
  readonly vnic: Vnic | undefined;
  readonly volume: Volume | undefined;
  readonly hidden: Hidden;
}

interface Memo {
  /** The primary VNIC, which no list shows. */
  vnic: string;
  /** Where to look for proof that the instance is gone. */
  compartment: string;
  /** Digests of the frozen metadata keys that the program does not declare. */
  frozen: string[] | undefined;
  /** The launch has ended, but its mark could not be removed. */
  keepsMark: true | undefined;
}

/** A hidden part is recorded under its name, so that it draws one warning. */
interface Scratch extends Record<keyof Hidden, "hidden"> {
  /** The parts that the operation's next read need not ask for. */
  known: Partial<InstanceRaw> | undefined;
}

export type InstanceTypes = TypesOf<OciClient, typeof fields, typeof outputs, Memo, InstanceRaw, Scratch>;

export type Calling = Context<InstanceTypes>;
export type Reading = ReadContext<InstanceTypes>;
export type Launching = CreateContext<InstanceTypes>;
export type Updating = UpdateContext<InstanceTypes>;
