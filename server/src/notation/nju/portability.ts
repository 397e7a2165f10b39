/** What TAC Lens can read and irsim, the course's simulator, can't. */
import { at } from "../../ir/at";
import type { Problem } from "../../ir/problem";
import type { Span } from "../../ir/program";
import { joinSpans } from "../../ir/span";
import type { Item } from "../notation";
import type { Token } from "../tokens";

/** Shared, since every line is kept. */
const NO_PROBLEMS: readonly Problem[] = [];

export function checkLinePortability(items: readonly Item[], tokens: readonly Token[]): readonly Problem[] {
  let problems = NO_PROBLEMS;
  for (const item of items) {
    const storesResult =
      item.kind === "call" || item.kind === "read" || (item.kind === "assign" && item.value.kind === "binary");
    if (storesResult && item.target?.kind === "memory") {
      const message = "irsim stores only a plain value through a pointer. Put the result in a temporary first.";
      problems = [...problems, { code: "not-portable", span: item.target.span, message }];
    }
  }
  const crowded = findMissingSpace(tokens);
  if (!crowded) return problems;
  return [...problems, { code: "not-portable", span: crowded, message: "irsim needs a space between these." }];
}

function findMissingSpace(tokens: readonly Token[]): Span | undefined {
  for (let index = 0; index + 2 < tokens.length; index++) {
    const token = at(tokens, index);
    const after = at(tokens, index + 1);
    if (after.span.column > token.span.endColumn) continue;
    const before = tokens[index - 1];
    const followsOperand = before !== undefined && before.kind !== "symbol" && index > 1;
    const isPrefix = token.text === "&" || (token.text === "*" && !followsOperand);
    if (!isPrefix) return joinSpans(token.span, after.span);
  }
  return undefined;
}
