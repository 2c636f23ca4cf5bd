import type { CST, ParsedNode } from "yaml";
import { checkNesting, checkRepeats, checkSize, checkTokens } from "./limits";
import { MALFORMED, type RefuseAt, yaml } from "./pyyaml-tokens";

/** Feeds the parser token by token, so that too many tokens or levels are refused before they are all held. */
export function* shallowTokens(text: string, refuse: RefuseAt): Generator<CST.Token> {
  const parser = new (yaml().Parser)();
  let count = 0;
  for (const source of new (yaml().Lexer)().lex(text)) {
    checkTokens(++count);
    for (const token of parser.next(source)) yield token.type === "error" ? refuse(token.offset, MALFORMED) : token;
    checkNesting(parser.stack.length - 2);
  }
  yield* parser.end();
}

type Weight = Record<"nodes" | "bytes" | "height", number>;

/** Refuses a tree that its aliases would take past a limit, without expanding them. */
export function checkExpansion(root: ParsedNode | null, onLooseAlias?: RefuseAt): void {
  const { isAlias, isPair, isScalar } = yaml();
  const anchors = new Map<string, Weight>();
  const repeated = { nodes: 0, bytes: 0 };

  function weigh(node: ParsedNode | null): Weight {
    const weight = { nodes: 1, bytes: 0, height: 0 };
    if (node === null) return weight;
    if (isAlias(node)) {
      const target =
        anchors.get(node.source) ??
        onLooseAlias?.(node.range[0], "an alias has no finished anchor before it") ??
        weight;
      repeated.nodes += target.nodes;
      repeated.bytes += target.bytes;
      checkRepeats(repeated.nodes);
      checkSize(repeated.bytes);
      return target;
    }
    if (node.anchor) anchors.delete(node.anchor);
    if (isScalar(node)) weight.bytes = node.source.length;
    else {
      for (const inner of node.items.flatMap((item) => (isPair(item) ? [item.key, item.value] : [item]))) {
        const { nodes, bytes, height } = weigh(inner);
        weight.nodes += nodes;
        weight.bytes += bytes;
        weight.height = Math.max(weight.height, height);
      }
      checkNesting(++weight.height);
    }
    if (node.anchor && !anchors.has(node.anchor)) anchors.set(node.anchor, weight);
    return weight;
  }

  weigh(root);
}
