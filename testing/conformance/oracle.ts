// Judges what the server holds, without the comparison that is under test.
import type { Definition } from "../../core/lifecycle/definition";
import { innerField } from "../../core/schema/field";
import { child, formatPath } from "../../core/values/path";
import { isMap, type Value, type ValueMap } from "../../core/values/value";
import type { Outsider, Target } from "./outsider";
import { droppedParts, inside, type Part, type Place, partsOf, textOf } from "./parts";
import { Respellings } from "./respellings";
import { type Args, type FieldSample, plain, type Subject, type TestServer } from "./subject";

export type Writer = "up" | "someone else";

/** What the server held at one moment. */
export interface Sight {
  /** Records how the server spells these values, which have just been written. */
  learn(writer: Writer, written: Args): Promise<void>;
  /** A line for each way in which it differs from `desired`, or still holds what `lastApplied` declared and `desired` drops. */
  differences(desired: Args, lastApplied?: Args): string[];
}

interface View {
  readonly target: Target;
  readonly values: ValueMap;
  /** What the definition's own `read` reported. */
  readonly reported: ValueMap;
}

const show = (value: Value | undefined): string => JSON.stringify(value) ?? "(absent)";

function merged(base: Value | undefined, over: Value): Value {
  if (!isMap(base) || !isMap(over)) return over;
  const entries = Object.entries(over).map(([key, value]) => [key, merged(child(base, key), value)]);
  return { ...base, ...Object.fromEntries(entries) };
}

export class Oracle {
  private readonly respellings = new Respellings();
  /** The arguments that the `read` hook has given. If it leaves one out later, the server no longer has it. */
  private readonly hooked = new Set<string>();
  /** By id, what the last look found. */
  private readonly seen = new Map<string, ValueMap>();

  constructor(
    private readonly definition: Definition,
    private readonly subject: Subject,
    private readonly server: TestServer,
    private readonly samples: readonly FieldSample[],
    private readonly outsider: Outsider,
  ) {
    if (!subject.exact) return;
    if (!subject.read) throw new Error("The subject has `exact`, which needs a `read` hook.");
    for (const { field } of samples) this.hooked.add(field);
  }

  async exists(target: Target): Promise<boolean> {
    const found = this.subject.exact ? this.subject.read?.(this.server, target.id) : this.outsider.read(target);
    return (await found) !== undefined;
  }

  /** Nothing if the object is gone. */
  async look(target: Target): Promise<Sight | undefined> {
    const view = await this.view(target);
    if (!view) return undefined;
    const before = { ...view, values: this.seen.get(target.id) ?? {} };
    this.seen.set(target.id, view.values);
    return {
      learn: async (writer, written) => {
        for (const [name, value] of Object.entries(written)) await this.learn(view, before, writer, name, value);
      },
      differences: (desired, lastApplied = {}) =>
        Object.keys({ ...desired, ...lastApplied }).flatMap((name) => [
          ...this.lacking(view, name, desired[name]),
          ...this.leftOver(view, name, lastApplied[name], desired[name]),
        ]),
    };
  }

  /** A test for whether the definition claims to read any of a value, so that a change to it must be seen. */
  async told(target: Target): Promise<(name: string, value: unknown) => boolean> {
    const values = (await this.outsider.read(target))?.live ?? {};
    return (name, value) =>
      partsOf(this.rootOf({ target, values }, false), plain({ [name]: value }), values).length > 0;
  }

  /** After a cosmetic save, which left the object with these values. */
  async recordCosmetic(target: Target, ...held: Args[]): Promise<void> {
    if (this.subject.exact) return;
    this.respellings.allowMore();
    const sight = await this.look(target);
    for (const values of held) await sight?.learn("someone else", values);
    this.respellings.allowMore();
  }

  private async view(target: Target): Promise<View | undefined> {
    const { subject, server, hooked } = this;
    const reported = subject.exact ? {} : (await this.outsider.read(target))?.live;
    const stored = reported && (await subject.read?.(server, target.id));
    if (!reported || (subject.exact && !stored)) return undefined;
    for (const name of Object.keys(stored ?? {})) hooked.add(name);
    const rest = Object.entries(reported).filter(([name]) => !hooked.has(name));
    return { target, reported, values: { ...Object.fromEntries(rest), ...plain(stored ?? {}) } };
  }

  /** @param knowsAll the values hold what the server never reports, too */
  private rootOf({ target, values }: Omit<View, "reported">, knowsAll: boolean): Place {
    const all = merged(this.outsider.parse(target.args), values) as ValueMap;
    // Once someone else has changed a value that is never reported, nobody can be expected to put it right.
    const isJudged = ({ field, traits: { role, dormant } }: Place): boolean =>
      (role === undefined || (knowsAll && role === "unreported" && field.options.immutable === true)) &&
      dormant?.(all) === undefined;
    return { field: this.definition.root, path: [], traits: {}, isJudged };
  }

  private placeOf(view: View, name: string): Place | undefined {
    const { exact = false } = this.subject;
    const field = innerField(this.definition.root, name);
    return field && (!exact || this.hooked.has(name)) ? inside(this.rootOf(view, exact), field, name) : undefined;
  }

  private sampleOf(name: string): FieldSample | undefined {
    return this.samples.find(({ field }) => field === name);
  }

  private isExact(name: string): boolean {
    return this.subject.exact === true || this.sampleOf(name)?.stored !== undefined;
  }

  /** What the subject says that the server may hold for a value, the likeliest first. */
  private formsOf(name: string, value: unknown): (Value | undefined)[] {
    if (value === undefined) return [undefined];
    const { values, spellings = [], stored } = this.sampleOf(name) ?? {};
    const firsts = [values?.[0], ...spellings];
    const forms = firsts.some((first) => textOf(first) === textOf(value)) ? firsts : [value];
    return plain(stored ? [stored(forms[0])] : forms);
  }

  private partsAt(view: View, name: string, form: Value | undefined): Part[] {
    const place = this.placeOf(view, name);
    return place ? partsOf(place, form, view.values[name]) : [];
  }

  private unheld(view: View, name: string, value: unknown): Part[] {
    const [first = [], ...others] = this.formsOf(name, value).map((form) => this.partsAt(view, name, form));
    const isSpelledOtherwise = others.some((parts) => parts.length > 0 && parts.every(({ isHeld }) => isHeld));
    return isSpelledOtherwise ? [] : first.filter((part) => !this.respellings.isHeld(part));
  }

  /** Whether the server shows, in this place, what it shows for the sample's other value. */
  private showsTheOther(view: View, name: string, value: unknown, part: Part): boolean {
    const [form] = this.formsOf(name, value);
    const pair = this.sampleOf(name)?.values.map((one) => this.formsOf(name, one)[0]) ?? [];
    const others = pair.filter((one) => textOf(one) !== textOf(form));
    if (part.kind !== "value" || others.length !== 1) return false;
    return this.partsAt(view, name, others[0]).some(
      (other) => textOf(other.path) === textOf(part.path) && this.respellings.isHeld(other),
    );
  }

  private async learn(view: View, before: View, writer: Writer, name: string, value: unknown): Promise<void> {
    if (this.isExact(name)) return;
    const how = textOf([writer, view.target.id, value]);
    const parts = this.unheld(view, name, value).filter(
      (part) => this.respellings.mayLearn(part, how) && !this.showsTheOther(view, name, value, part),
    );
    if (parts.length === 0 || (this.hooked.has(name) && !(await this.survivesRewriting(view, name)))) return;
    const earlier = this.partsAt(before, name, this.formsOf(name, value)[0]);
    for (const part of parts) {
      const { shown = [] } = earlier.find(({ path }) => textOf(path) === textOf(part.path)) ?? {};
      const isNew = (text: string): boolean => part.kind === "value" || !shown.includes(text);
      this.respellings.learn(part, how, part.shown.filter(isNew));
    }
  }

  /**
   * Tells a respelling from a mistake that the definition's reads undo, such as a wrong unit. Writing a respelled
   * value changes nothing, while a mistake is made again.
   */
  private async survivesRewriting({ target, values, reported }: View, name: string): Promise<boolean> {
    const after = await this.outsider.rewrite(target, name, values[name]).then(
      () => this.view(target),
      () => undefined,
    );
    return !!after && textOf([after.values[name], after.reported[name]]) === textOf([values[name], reported[name]]);
  }

  private lacking(view: View, name: string, value: unknown): string[] {
    return this.unheld(view, name, value).map(
      ({ path, live, declared }) => `  ${formatPath(path)}: live ${show(live)}, declared ${show(declared)}`,
    );
  }

  private leftOver(view: View, name: string, former: unknown, value: unknown): string[] {
    const place = former === undefined ? undefined : this.placeOf(view, name);
    if (!place) return [];
    return droppedParts(place, this.formsOf(name, former)[0], this.formsOf(name, value)[0], view.values[name])
      .filter((part) => (part.kind === "value" && this.isExact(name)) || this.respellings.isLeft(part))
      .map(
        ({ path, live, declared }) => `  ${formatPath(path)}: live ${show(live)}, after ${show(declared)} was dropped`,
      );
  }
}
