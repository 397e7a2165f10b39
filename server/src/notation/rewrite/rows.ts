/** Applies a rewrite to a function's lines. The result is rows of text, whose line numbers are still open. */
import { at } from "../../ir/at";
import { jumpTargetsOf } from "../../ir/operands";
import type { Name, Span, Statement } from "../../ir/program";
import { type FunctionText, isNumberLabel } from "./function-text";
import type { Numbering } from "./numbering";
import type { NewCode, Replacement, Rewrite } from "./rewrite";

/** Text, or a jump's mention of a label, which may have to be written as a line number. */
export type Piece = string | { readonly label: string; readonly written: string };

export interface Row {
  /** The line of the function that it stands on, or in front of. */
  readonly line: number;
  /** An `emptied` row has lost its code, and kept a comment. */
  readonly origin: "original" | "emptied" | "new";
  /** What stands in front of the code: the indentation, and an original row's number. */
  readonly prefix: string;
  readonly pieces: Piece[];
  statementCount: number;
}

/** A label that is a line number: that of a row, or of the statement in it that has so many before it. */
export interface NumberedPlace {
  readonly label: string;
  readonly row: number;
  readonly statementsBefore: number;
}

/** Stands for the label in a jump while the jump is being spelt. */
const PLACEHOLDER = "\u0000";

export class RowBuilder {
  readonly rows: Row[] = [];
  readonly places: NumberedPlace[] = [];
  private readonly moved: ReadonlySet<number>;

  constructor(
    private readonly text: FunctionText,
    private readonly numbering: Numbering,
    private readonly rewrite: Rewrite,
  ) {
    this.moved = new Set(rewrite.insertion?.code.flatMap((code) => (code.kind === "moved" ? [code.position] : [])));
    for (const line of text.lineOffsets) this.rebuildLine(line);
  }

  private rebuildLine(line: number): void {
    const { text, rewrite, numbering } = this;
    let column = text.line(line).codeColumn;
    let row: Row = { line, origin: "original", prefix: text.slice(line, 0, column), pieces: [], statementCount: 0 };
    let hasLostStatement = false;

    for (const position of text.positionsOn(line)) {
      const statement = at(text.fn.body, position);
      if (numbering.isExitLabel(position)) continue;
      if (rewrite.insertion?.before === position) {
        // What has come before on this line must stay before, so the line is split.
        if (row.pieces.length > 0) {
          this.rows.push(row);
          row = { line, origin: "new", prefix: text.indentationOf(statement.span), pieces: [], statementCount: 0 };
          column = statement.span.column;
        }
        for (const code of rewrite.insertion.code) this.insert(code, position);
      }

      if (statement.kind === "label" && isNumberLabel(statement)) {
        if (numbering.isAutomatic) this.placeNumber(statement.label.name, row.statementCount);
        // A number that can't pass to another row holds on to this one, as a label does.
        else row.pieces.push("");
        continue;
      }
      const gap = text.slice(line, column, statement.span.column);
      if (rewrite.removed?.has(position)) {
        if (gap.trim() !== "" || row.pieces.length > 0) row.pieces.push(gap);
        column = this.moved.has(position) && this.endsItsLine(position) ? Infinity : this.columnAfter(position);
        hasLostStatement = true;
      } else {
        row.pieces.push(gap, ...this.piecesOf(statement));
        column = statement.span.endColumn;
        if (statement.kind !== "label") row.statementCount++;
      }
    }

    const rest = text.slice(line, column);
    if (hasLostStatement && row.pieces.length === 0) {
      if (rest !== "") this.rows.push({ ...row, origin: "emptied", pieces: [rest] });
      return;
    }
    const last = row.pieces.at(-1);
    if (hasLostStatement && rest === "" && typeof last === "string") row.pieces.splice(-1, 1, last.trimEnd());
    this.rows.push({ ...row, pieces: [...row.pieces, rest] });
  }

  private placeNumber(label: string, statementsBefore: number): void {
    this.places.push({ label, row: this.rows.length, statementsBefore });
  }

  private endsItsLine(position: number): boolean {
    const { line, endColumn } = at(this.text.fn.body, position).span;
    return this.text.line(line).items.every(({ kind, span }) => kind === "liveOut" || span.column < endColumn);
  }

  /** Where the line goes on after a statement and its `;`. A `;` that starts a comment is part of the comment. */
  private columnAfter(position: number): number {
    const { line, endColumn } = at(this.text.fn.body, position).span;
    const separator = this.endsItsLine(position) ? /^\s*(?:;\s*(?=$|#|\/\/))?/ : /^\s*;?\s*/;
    return endColumn + (separator.exec(this.text.slice(line, endColumn))?.[0].length ?? 0);
  }

  private piecesOf(statement: Statement, extra?: Replacement): Piece[] {
    const { line, column, endColumn } = statement.span;
    const isInside = ({ span }: Replacement): boolean =>
      span.line === line && span.column >= column && span.endColumn <= endColumn;
    const replacements = extra ? [extra] : (this.rewrite.replacements ?? []).filter(isInside);
    const parts: { span: Span; piece: Piece }[] = [
      ...replacements.map(({ span, text }) => ({ span, piece: text })),
      ...jumpTargetsOf(statement).map((target) => ({ span: target.span, piece: this.mentionOf(target) })),
    ];

    const pieces: Piece[] = [];
    let done = column;
    for (const { span, piece } of parts.sort((a, b) => a.span.column - b.span.column)) {
      pieces.push(this.text.slice(line, done, span.column), piece);
      done = span.endColumn;
    }
    return [...pieces, this.text.slice(line, done, endColumn)];
  }

  private mentionOf(target: Name): Piece {
    const label = this.rewrite.retargets?.get(target);
    return { label: label ?? target.name, written: label ?? this.text.textOf(target.span) };
  }

  private insert(code: NewCode, before: number): void {
    const { text } = this;
    const { line } = at(text.fn.body, before).span;
    const add = (pieces: Piece[], prefix: string, statementCount: number): void => {
      this.rows.push({ line, origin: "new", prefix, pieces, statementCount });
    };
    if (code.kind === "label") {
      if (this.numbering.jumpsByNumber) this.placeNumber(code.name, 0);
      else add([text.spellLabel(code.name)], text.labelIndentation(), 0);
    } else if (code.kind === "jump") {
      const [head = "", tail = ""] = text.spellJump(PLACEHOLDER).split(PLACEHOLDER);
      add([head, { label: code.label, written: code.label }, tail], text.indentationNear(before), 1);
    } else {
      const statement = at(text.fn.body, code.position);
      const bringsComment = code.kind === "moved" && this.endsItsLine(code.position);
      const comment = bringsComment ? text.slice(statement.span.line, statement.span.endColumn) : "";
      const pieces = this.piecesOf(statement, code.kind === "variant" ? code.replacement : undefined);
      add([...pieces, comment], text.indentationNear(before), 1);
    }
  }
}
