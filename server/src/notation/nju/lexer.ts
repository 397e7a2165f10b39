import { lexerOf, type TokenPatterns } from "../lexer";

export const NJU_PATTERNS: TokenPatterns = {
  // A `#` starts a constant where a digit follows, and otherwise a comment if it is first on the line.
  comment: String.raw`;|//|#(?<=^\s*#)(?![-+]?\d)`,
  number: String.raw`#[-+]?\d[\w.]*`,
  name: String.raw`[\p{L}\d_$.]+`,
  symbol: String.raw`:=|[<>=!]=|\S`,
};

export const lex = lexerOf(NJU_PATTERNS);
