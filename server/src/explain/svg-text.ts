/** Text in a figure. The font is monospaced, so its width is known without measuring it. */
import { type Attributes, element, escaped, type Markup } from "./markup";

export const FONT = { "font-family": "Menlo, Consolas, 'DejaVu Sans Mono', monospace", "font-size": 12 };
const CELL_WIDTH = 7.25;

export function text(content: string, attributes: Attributes): Markup {
  return element("text", attributes, [escaped(content)]);
}

/** East Asian characters and emoji take two cells. */
function cellsOf(character: string): number {
  return /[\u2e80-\ud7a3\uf900-\ufaff\uff00-\uff60\p{Emoji_Presentation}\u{20000}-\u{3ffff}]/u.test(character) ? 2 : 1;
}

export function widthOf(content: string): number {
  return Math.ceil([...content].reduce((cells, character) => cells + cellsOf(character), 0) * CELL_WIDTH);
}
