/** Block comments that span lines. One that opens and closes on the same line is left to the lexer. */

/** A zero-width space. The lexer skips it, but it is not white space, so edits keep it as they would keep code. */
export const MASK = "\u200B";
/** What is left of a comment that is never closed. */
export const UNCLOSED = "/*";

const COMMENT_START = /\/\/.*|\/\*.*?\*\/|(?<opening>\/\*)/g;

export function maskBlockComments(texts: readonly string[]): readonly string[] {
  const masked = [...texts];
  for (let line = 0; line < masked.length; line++) {
    const text = masked[line] ?? "";
    if (!text.includes("/*")) continue;
    const start = [...text.matchAll(COMMENT_START)].find((match) => match.groups?.opening)?.index;
    if (start === undefined) continue;

    masked[line] = text.slice(0, start).padEnd(text.length, MASK);
    let last = line + 1;
    for (; last < texts.length && !texts[last]?.includes("*/"); last++) masked[last] = "";
    const closing = texts[last];
    if (closing === undefined) {
      masked[line] = (text.slice(0, start) + UNCLOSED).padEnd(text.length, MASK);
      break;
    }
    const end = closing.indexOf("*/") + 2;
    masked[last] = MASK.repeat(end) + closing.slice(end);
    // The closing line may open another.
    line = last - 1;
  }
  return masked;
}
