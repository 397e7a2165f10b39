import type { Span } from "./program";

export function spanOnLine(line: number, column: number, endColumn: number): Span {
  return { line, column, endLine: line, endColumn };
}

/** From the start of `first` to the end of `last`. */
export function joinSpans(first: Span, last: Span): Span {
  return { line: first.line, column: first.column, endLine: last.endLine, endColumn: last.endColumn };
}

export function shiftSpan(span: Span, lines: number): Span {
  if (lines === 0) return span;
  return { line: span.line + lines, column: span.column, endLine: span.endLine + lines, endColumn: span.endColumn };
}

/** The end is included, since a cursor just after a name is still on it. */
export function spanContains(span: Span, line: number, column: number): boolean {
  const isAfterStart = line > span.line || (line === span.line && column >= span.column);
  const isBeforeEnd = line < span.endLine || (line === span.endLine && column <= span.endColumn);
  return isAfterStart && isBeforeEnd;
}

export function isEmptySpan(span: Span): boolean {
  return span.line === span.endLine && span.column === span.endColumn;
}

/** The least span that holds them all. There must be at least one. */
export function spanAround(spans: readonly Span[]): Span {
  const first = spans.reduce((a, b) => ((b.line - a.line || b.column - a.column) < 0 ? b : a));
  const last = spans.reduce((a, b) => ((b.endLine - a.endLine || b.endColumn - a.endColumn) > 0 ? b : a));
  return joinSpans(first, last);
}
