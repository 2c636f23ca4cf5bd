import { unescapeKey } from "../exact";
import { stringifyJson } from "../json";
import { entriesInOrder, keysOf, mapInOrder } from "../key-order";
import { child } from "../path";
import { same } from "../same";
import { own, type Value, type ValueMap } from "../value";
import { isMapping, ourKeys, sameInOrder } from "./arrange";
import { inBlock, inBraces, type Place } from "./layout";
import type { Entry, Mapping, Outline, Span } from "./outline";
import { blockEntry, blockYaml, flowYaml, yamlKey } from "./yaml-writer";

/** One mapping as it is, as it is to be, and as the program declares it. */
interface Change {
  readonly live: ValueMap;
  readonly target: ValueMap;
  readonly declared: Value | undefined;
}

/** Makes the fewest changes to a document's text. The caller must read the result back. */
export class Editor {
  /** The top-level entries that were changed, moved or removed, in the order of the text. */
  readonly touched: Span[] = [];

  constructor(private readonly outline: Outline) {}

  /** @param target with its keys in the order that they are to have */
  edit(target: ValueMap, declared: ValueMap): string {
    const { root, text, value: live } = this.outline;
    return text.slice(0, root.start) + this.mapping(root, { live, target, declared }) + text.slice(root.end);
  }

  private slice(start: number, end: number): string {
    return this.outline.text.slice(start, end);
  }

  private lines({ indent }: Mapping, lines: readonly string[]): string {
    return lines.map((line) => indent + line + this.outline.lineEnd).join("");
  }

  private inline(value: Value): string {
    return this.outline.syntax === "json" ? stringifyJson(value) : flowYaml(value);
  }

  private newEntry(mapping: Mapping, name: string, value: Value): string {
    if (mapping.indent !== undefined) return this.lines(mapping, blockEntry(name, value));
    if (this.outline.syntax === "yaml") return `${yamlKey(name)}: ${flowYaml(value)}`;
    const [model] = mapping.entries;
    const space = model?.afterColon === model?.value.start ? "" : " ";
    return `${JSON.stringify(unescapeKey(name))}:${space}${stringifyJson(value)}`;
  }

  /** We write no comments, so those in text that goes are someone else's, and stay. */
  private comments(mapping: Mapping, span: Span): string {
    const comments = this.outline.commentsIn(span);
    if (mapping.indent !== undefined) return this.lines(mapping, comments);
    return comments.map((comment) => ` ${comment}${this.outline.lineEnd} `).join("");
  }

  private replaced(mapping: Mapping, entry: Entry, value: Value): string {
    const { start, end, afterColon, value: old, name = "<<" } = entry;
    if (afterColon === undefined) return this.comments(mapping, entry) + this.newEntry(mapping, name, value);
    const isInline = /^ *$/.test(this.slice(afterColon, old.start)) && old.start < old.end;
    const key =
      isInline || this.outline.syntax === "json" ? this.slice(start, old.start) : `${this.slice(start, afterColon)} `;
    const head = this.comments(mapping, { start, end: old.end }) + key;
    const wasInBrackets = /[[{]/.test(this.slice(old.start, old.start + 1));
    const block = mapping.indent === undefined || wasInBrackets ? undefined : blockYaml(value);
    const rest = this.slice(old.end, end).replace(/^#/, " #");
    if (!block) return head + this.inline(value) + rest;
    const indented = block.map((line) => `  ${line}`);
    return head.trimEnd() + rest + this.lines(mapping, indented);
  }

  /** The text of an entry that stays. */
  private entry(mapping: Mapping, entry: Entry, change: Change, isOurs: boolean, isMoved: boolean): string {
    const { name, start, end } = entry;
    const text = this.slice(start, end);
    if (name === undefined) {
      const merged = entriesInOrder(entry.merged?.() ?? {});
      const kept = merged.filter(([key]) => Object.hasOwn(change.target, key));
      return kept.length === merged.length ? text : this.replaced(mapping, entry, mapInOrder(kept));
    }
    const [live, target] = [own(change.live, name), own(change.target, name)];
    if (target === undefined) return text;
    // Block text depends on what follows it, and an alias on what comes before.
    if (isMoved && (entry.blockText || text.includes("*"))) return this.replaced(mapping, entry, target);
    if (isOurs ? sameInOrder(live, target) && entry.blockText !== "open" : same(live, target)) return text;
    const inner = isMapping(live) && isMapping(target) && keysOf(target).length > 0 && entry.mapping();
    if (!inner || inner.entries.some(({ merged }) => merged)) return this.replaced(mapping, entry, target);
    const declared = isOurs ? child(change.declared, name) : undefined;
    return (
      this.slice(start, inner.start) + this.mapping(inner, { live, target, declared }) + this.slice(inner.end, end)
    );
  }

  private mapping(mapping: Mapping, change: Change): string {
    const { live, target, declared } = change;
    const byName = new Map(mapping.entries.map((entry) => [entry.name, entry]));
    const ours = ourKeys(target, declared);
    const isOurs = new Set<string | undefined>(ours);

    // Each of our entries, with the new ones that go before it.
    const queue: { entry: Entry; added: string[] }[] = [];
    let added: string[] = [];
    for (const name of new Set([...ours, ...keysOf(target)])) {
      const [entry, value] = [byName.get(name), target[name] as Value];
      if (!entry && !sameInOrder(own(live, name), value)) added.push(this.newEntry(mapping, name, value));
      if (!entry || !isOurs.has(name)) continue;
      queue.push({ entry, added });
      added = [];
    }

    let next = 0;
    const places = mapping.entries.map((entry): Place => {
      const { name = "", merged } = entry;
      const isLast = merged !== undefined || byName.get(name) === entry;
      const isGone = !merged && (Object.hasOwn(target, name) ? !isLast && isOurs.has(name) : Object.hasOwn(live, name));
      if (isGone) return { entry, added: [], comments: this.comments(mapping, entry) };
      const our = isOurs.has(entry.name) ? queue[next++] : undefined;
      const text = isLast
        ? this.entry(mapping, our?.entry ?? entry, change, our !== undefined, our !== undefined && our.entry !== entry)
        : this.slice(entry.start, entry.end);
      // A line after their block text would add a line end to its value.
      return { entry, text, added: our?.added ?? (entry.blockText === "open" ? added.splice(0) : []) };
    });
    if (mapping === this.outline.root) {
      for (const { entry, text } of places) if (text !== this.slice(entry.start, entry.end)) this.touched.push(entry);
    }
    return (mapping.indent === undefined ? inBraces : inBlock)(this.outline, mapping, places, added);
  }
}
