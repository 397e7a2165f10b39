import type { Span } from "./program";

/** A line is read as line 0, so a file has few different spans until it is bound. Sharing them saves much memory. */
const SHARED_COLUMNS = 128;
const shared = new Array<Span | undefined>(SHARED_COLUMNS * SHARED_COLUMNS);

export function spanOnLine(line: number, column: number, endColumn: number): Span {
  const isShared = line === 0 && column >= 0 && column <= endColumn && endColumn < SHARED_COLUMNS;
  if (!isShared) return { line, column, endLine: line, endColumn };
  const index = column * SHARED_COLUMNS + endColumn;
  shared[index] ??= { line, column, endLine: line, endColumn };
  return shared[index];
}

/** From the start of `first` to the end of `last`. */
export function joinSpans(first: Span, last: Span): Span {
  if (first.line === last.endLine) return spanOnLine(first.line, first.column, last.endColumn);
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
