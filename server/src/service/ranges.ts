import type { Position, Range } from "vscode-languageserver-types";
import type { PlacedFunction, Span } from "../ir/program";

/** `firstLine` is the line of the file that the span counts from. Columns are UTF-16 code units on both sides. */
export function rangeOf(span: Span, firstLine: number): Range {
  return {
    start: { line: firstLine + span.line, character: span.column },
    end: { line: firstLine + span.endLine, character: span.endColumn },
  };
}

/** A fragment's lines may have functions between them, so the innermost wins. */
export function functionAt(functions: readonly PlacedFunction[], line: Position["line"]): PlacedFunction | undefined {
  return functions.findLast(({ fn, firstLine }) => firstLine <= line && line < firstLine + fn.lineCount);
}

/** The function that a panel shows for a line: the one that holds it, or else the next, or else the last. */
export function functionNear(functions: readonly PlacedFunction[], line: Position["line"]): PlacedFunction | undefined {
  return functionAt(functions, line) ?? functions.find(({ firstLine }) => firstLine > line) ?? functions.at(-1);
}

/** As the protocol has it, a place past the end of a line, or of the file, means that end. */
export function clamped({ line, character }: Position, lineTexts: readonly string[]): Position {
  const text = lineTexts[line];
  if (text === undefined) return { line: lineTexts.length - 1, character: lineTexts.at(-1)?.length ?? 0 };
  return { line, character: Math.min(character, text.length) };
}
