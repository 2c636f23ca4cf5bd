import { type Part, textOf } from "./parts";

const keyOf = ({ path, declared }: Part): string => textOf([path, declared]);

/** What the server was seen to show for the parts that it does not show as they were declared. */
export class Respellings {
  private readonly texts = new Map<string, readonly string[]>();
  /** Each way of writing a part may bring one respelling. From then on, that one must come back. */
  private readonly used = new Set<string>();

  isHeld(part: Part): boolean {
    return part.isHeld || this.of(part).some((text) => part.shown.includes(text));
  }

  /** For a part that was dropped. Several entries may have come with it, and it is one of them. */
  isLeft(part: Part): boolean {
    const texts = this.of(part);
    if (part.kind === "value") return this.isHeld(part);
    return part.isHeld || (texts.length > 0 && texts.every((text) => part.shown.includes(text)));
  }

  mayLearn(part: Part, how: string): boolean {
    return part.kind !== "list" && !this.used.has(how + keyOf(part));
  }

  learn(part: Part, how: string, texts: readonly string[]): void {
    this.used.add(how + keyOf(part));
    this.texts.set(keyOf(part), [...this.of(part), ...texts]);
  }

  /** After a cosmetic save, anything may be spelled anew. */
  allowMore(): void {
    this.used.clear();
  }

  private of(part: Part): readonly string[] {
    return this.texts.get(keyOf(part)) ?? [];
  }
}
