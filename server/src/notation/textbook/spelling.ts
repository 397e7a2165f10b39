import { plainCharacters } from "../characters";
import type { Spelling } from "../notation";

/** How a quadruple separates its fields, and what it puts in an empty one. */
function quadrupleStyle(text: string): { separator: string; empty: string } | undefined {
  const plain = plainCharacters(text);
  if (!plain.startsWith("(")) return undefined;
  return { separator: plain.includes(", ") ? ", " : ",", empty: /,\s*-\s*[,)]/.test(plain) ? "-" : "_" };
}

export const TEXTBOOK_SPELLING: Spelling = {
  jump(label, nearby) {
    const style = quadrupleStyle(nearby);
    if (style) return `(${["j", style.empty, style.empty, label].join(style.separator)})`;
    const [, keyword = "goto ", parenthesis = ""] = /\b(goto\s*)(\(?)/i.exec(nearby) ?? [];
    return `${keyword}${parenthesis}${label}${parenthesis && ")"}`;
  },

  label: (name) => `${name}:`,

  copy({ target, value, span }, source, written) {
    const style = quadrupleStyle(written);
    const isTableRow = !style && value.span.column === span.column;
    if (!style && !isTableRow) return { span: value.span, text: source };
    const result = written.slice(target.span.column - span.column, target.span.endColumn - span.column);
    if (!style) return { span, text: [":=", source, result].join(written.includes("\t") ? "\t" : "  ") };
    return { span, text: `(${[":=", source, style.empty, result].join(style.separator)})` };
  },
};
