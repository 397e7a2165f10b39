import { spanOnLine } from "../../ir/span";
import { plainCharacters } from "../characters";
import type { Token } from "../tokens";

// A `#` starts a constant where a digit follows, and otherwise a comment if it is first on the line.
const TOKEN =
  /(?<comment>;|\/\/|#(?<=^\s*#)(?![-+]?\d))|(?<number>#[-+]?\d[\w.]*)|(?<name>[\p{L}\d_$.]+)|:=|[<>=!]=|\S/gu;

/** `pattern` has the groups `comment`, `number` and `name`, and may have `space`. Any other match is a symbol. */
export function lex(text: string, pattern = TOKEN): Token[] {
  const tokens: Token[] = [];
  for (const match of plainCharacters(text).matchAll(pattern)) {
    const found = match.groups ?? {};
    if (found.comment) break;
    if (found.space) continue;
    const kind = found.number ? "number" : found.name ? "name" : "symbol";
    tokens.push({ kind, text: match[0], span: spanOnLine(0, match.index, match.index + match[0].length) });
  }
  const end = tokens.at(-1)?.span.endColumn ?? 0;
  tokens.push({ kind: "end", text: "", span: spanOnLine(0, end, end) });
  return tokens;
}
