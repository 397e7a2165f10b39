import type { PlacedFunction } from "./program";

/** A fragment's lines may have functions between them, so the innermost wins. */
export function functionAt(functions: readonly PlacedFunction[], line: number): PlacedFunction | undefined {
  return functions.findLast(({ fn, firstLine }) => firstLine <= line && line < firstLine + fn.lineCount);
}

/** The function that a panel shows for a line: the one that holds it, or else the next, or else the last. */
export function functionNear(functions: readonly PlacedFunction[], line: number): PlacedFunction | undefined {
  return functionAt(functions, line) ?? functions.find(({ firstLine }) => firstLine > line) ?? functions.at(-1);
}
