/** Trees as text, in the book's spelling. */
import { subtreesOf, type Tree } from "./tree";

/** What a node shows apart from its subtrees: `BINOP` has `PLUS` before them, and `CJUMP` its labels after. */
export function wordsOf(tree: Tree): { readonly before: readonly string[]; readonly after: readonly string[] } {
  switch (tree.kind) {
    case "CONST":
      return { before: [String(tree.value)], after: [] };
    case "TEMP":
      return { before: [tree.temp.name], after: [] };
    case "NAME":
    case "LABEL":
      return { before: [tree.label.name], after: [] };
    case "BINOP":
      return { before: [tree.operator], after: [] };
    case "CJUMP":
      return { before: [tree.relation], after: [tree.ifTrue.name, tree.ifFalse.name] };
    default:
      return { before: [], after: [] };
  }
}

/** On one line. Subtrees below `depth` become `…`. A canonical tree needs no such bound, since the reader limits its depth. */
export function writeTree(tree: Tree, depth = Number.POSITIVE_INFINITY): string {
  const { before, after } = wordsOf(tree);
  const subtrees = subtreesOf(tree);
  if (subtrees.length === 0) return [tree.kind, ...before].join(" ");
  if (depth === 0) return `${tree.kind}(…)`;
  return `${tree.kind}(${[...before, ...subtrees.map((subtree) => writeTree(subtree, depth - 1)), ...after].join(", ")})`;
}
