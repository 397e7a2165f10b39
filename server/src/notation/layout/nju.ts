/** NJU IR starts at the margin, with one space between its words, since the course's simulator splits on them. */
import { lex } from "../nju/lexer";
import type { Source } from "../source";
import type { Token } from "../tokens";
import { type Arranged, joinTokens } from "./arrangement";

export function arrangeNju({ lines }: Source): (Arranged | undefined)[] {
  return lines.map(({ text, items }) => {
    if (items.some(({ kind }) => kind === "unreadable")) return undefined;
    const tokens = lex(text).slice(0, -1);
    return {
      code: joinTokens(text, tokens, (index) => (isPrefix(tokens, index - 1) ? "" : " ")),
      comment: text.slice(tokens.at(-1)?.span.endColumn).trim(),
    };
  });
}

/** Whether the token is the `*` of `*p` or the like. A binary operator has a value, and more, in front of it. */
export function isPrefix(tokens: readonly Token[], index: number): boolean {
  return /^[-+*&]$/.test(tokens[index]?.text ?? "") && (index < 2 || tokens[index - 1]?.kind === "symbol");
}
