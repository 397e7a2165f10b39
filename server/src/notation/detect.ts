/** Which notation a file is in. Its extension doesn't say: `.ir`, `.tac` and `.txt` files hold any of them. */
import type { Problem } from "../ir/problem";
import { spanOnLine } from "../ir/span";
import { NJU } from "./nju/nju";
import type { Notation, NotationId } from "./notation";
import { TEXTBOOK } from "./textbook/textbook";

export const NOTATIONS: Readonly<Record<NotationId, Notation>> = { textbook: TEXTBOOK, nju: NJU };

export function isNotationId(text: string): text is NotationId {
  return Object.hasOwn(NOTATIONS, text);
}

const SAMPLE_SIZE = 200;
const LINES_SEARCHED_FOR_COMMENT = 10;

export interface Detection {
  readonly id: NotationId;
  readonly problems: readonly Problem[];
  /** For each line sampled, the notations that can't read it. It spares the next detection from reading them again. */
  readonly rejections: ReadonlyMap<string, readonly NotationId[]>;
}

export function detectNotation(lines: readonly string[], previous?: Detection): Detection {
  const problems: Problem[] = [];
  for (const [line, text] of lines.slice(0, LINES_SEARCHED_FOR_COMMENT).entries()) {
    const named = /^\s*(?:#|\/\/|;)\s*notation\s*:\s*(\S+)/i.exec(text)?.[1]?.toLowerCase();
    if (named === undefined) continue;
    if (isNotationId(named)) return { id: named, problems: [], rejections: new Map() };
    const message = `Expected one of these notations: ${Object.keys(NOTATIONS).join(", ")}.`;
    problems.push({ code: "syntax", span: spanOnLine(line, 0, text.length), message });
  }

  const sample = takeSample(lines);
  const rejections = new Map(sample.map((text) => [text, previous?.rejections.get(text) ?? notationsRejecting(text)]));
  const unreadableLines = (id: NotationId): number =>
    sample.filter((text) => rejections.get(text)?.includes(id)).length;
  // The notation that reads the most lines wins. Of equals, the first in this order does.
  const order: NotationId[] = sample.some((text) => /^\s*FUNCTION\s/.test(text)) ? ["nju", "textbook"] : ["textbook"];
  const [id = "textbook"] = order.sort((a, b) => unreadableLines(a) - unreadableLines(b));
  return { id, problems, rejections };
}

function takeSample(lines: readonly string[]): string[] {
  const sample: string[] = [];
  for (const text of lines) {
    if (!/^\s*(?:$|#|\/\/|;)/.test(text) && sample.push(text) === SAMPLE_SIZE) break;
  }
  return sample;
}

function notationsRejecting(text: string): NotationId[] {
  const rejects = (notation: Notation): boolean =>
    notation.readLine(text).problems.some(({ code }) => code === "syntax");
  return Object.values(NOTATIONS)
    .filter(rejects)
    .map(({ id }) => id);
}
