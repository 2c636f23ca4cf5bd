import { createHash } from "node:crypto";

/** The same choices for the same seed. */
export class Dice {
  private draws = 0;

  constructor(private readonly seed: string | number) {}

  /** A whole number below `sides`. */
  roll(sides: number): number {
    return (
      createHash("sha256")
        .update(`${this.seed}:${this.draws++}`)
        .digest()
        .readUInt32BE(0) % sides
    );
  }

  chance(share: number): boolean {
    return this.roll(1000) < share * 1000;
  }

  /** True, or nothing, which keeps a story short. */
  flag(share = 0.5): true | undefined {
    return this.chance(share) || undefined;
  }

  pick<T>(items: readonly T[]): T | undefined {
    return items[this.roll(items.length || 1)];
  }

  some<T>(items: readonly T[], share = 0.5): T[] {
    return items.filter(() => this.chance(share));
  }

  weighted<T extends string>(weights: Partial<Record<T, number>>): T {
    return this.pick(Object.entries<number>(weights).flatMap(([item, weight]) => Array(weight).fill(item)));
  }
}
