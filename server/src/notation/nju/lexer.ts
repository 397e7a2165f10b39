import { spanOnLine } from "../../ir/span";
import { plainCharacters } from "../characters";
import type { Token } from "../tokens";

// A `#` starts a constant where a digit follows, and otherwise a comment if it is first on the line.
const TOKEN =
  /(?<comment>;|\/\/|(?<=^\s*)#(?![-+]?\d))|(?<number>#[-+]?\d[\w.]*)|(?<name>[\p{L}\d_$.]+)|:=|[<>=!]=|\S/gu;

export function lex(text: string): Token[] {
  const tokens: Token[] = [];
  for (const match of plainCharacters(text).matchAll(TOKEN)) {
    const found = match.groups ?? {};
    if (found.comment) break;
    const kind = found.number ? "number" : found.name ? "name" : "symbol";
    tokens.push({ kind, text: match[0], span: spanOnLine(0, match.index, match.index + match[0].length) });
  }
  const end = tokens.at(-1)?.span.endColumn ?? 0;
  tokens.push({ kind: "end", text: "", span: spanOnLine(0, end, end) });
  return tokens;
}
