/** Shares each look-up among all who ask in one run. One that fails is forgotten, so the next caller tries again. */
export class Lookups {
  private readonly results = new Map<string, Promise<unknown>>();

  once<T>(key: readonly unknown[], lookUp: () => Promise<T>): Promise<T> {
    const text = JSON.stringify(key);
    const known = this.results.get(text) as Promise<T> | undefined;
    if (known) return known;
    const result = lookUp();
    this.results.set(text, result);
    result.catch(() => this.results.get(text) === result && this.results.delete(text));
    return result;
  }

  has(key: readonly unknown[]): boolean {
    return this.results.has(JSON.stringify(key));
  }

  forget(key: readonly unknown[]): void {
    this.results.delete(JSON.stringify(key));
  }

  forgetAll(): void {
    this.results.clear();
  }
}
