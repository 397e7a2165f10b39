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
