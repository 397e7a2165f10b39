/** A lexer for one line, from a pattern for each kind of token. */
import { spanOnLine } from "../ir/span";
import { plainCharacters } from "./characters";
import type { Token } from "./tokens";

/** The sources of regular expressions, without capturing groups. Of two that match, the earlier one wins. */
export interface TokenPatterns {
  readonly space?: string;
  readonly comment?: string;
  readonly number: string;
  readonly name: string;
  readonly symbol: string;
}

const NEVER = "(?!)";

export function lexerOf({
  space = NEVER,
  comment = NEVER,
  number,
  name,
  symbol,
}: TokenPatterns): (text: string) => Token[] {
  // Numbered groups are much faster than named ones.
  const pattern = new RegExp(`(${space})|(${comment})|(${number})|(${name})|${symbol}`, "gu");
  const [SPACE, COMMENT, NUMBER, NAME] = [1, 2, 3, 4];
  return (text) => {
    const plain = plainCharacters(text);
    const tokens: Token[] = [];
    let end = 0;
    pattern.lastIndex = 0;
    for (let match = pattern.exec(plain); match && !match[COMMENT]; match = pattern.exec(plain)) {
      if (match[SPACE]) continue;
      end = pattern.lastIndex;
      const kind = match[NUMBER] ? "number" : match[NAME] ? "name" : "symbol";
      tokens.push({ kind, text: match[0], span: spanOnLine(0, match.index, end) });
    }
    tokens.push({ kind: "end", text: "", span: spanOnLine(0, end, end) });
    return tokens;
  };
}
