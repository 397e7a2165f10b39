/** One line of a listing: a line number, labels, statements and a comment, each of them optional. */
import type { Problem } from "../../ir/problem";
import type { Name } from "../../ir/program";
import { joinSpans, spanOnLine } from "../../ir/span";
import { plainCharacters } from "../characters";
import type { Item, Line, LiveOutComment } from "../notation";
import { recover, SyntaxMistake, TokenCursor } from "../tokens";
import { lex } from "./lexer";
import { explain, possibleTargets } from "./mistakes";
import { parseQuadruple } from "./quadruples";
import { assignmentSignLength, atStatementEnd, parseStatement } from "./statements";
import { areSetApart, parseTableRow } from "./table-rows";

/** This bounds how deep an expression can be, so code that walks one may recurse. */
const MOST_TOKENS = 1000;

/** `(100)`, `100:`, `1.`, `1)`, `1-(` or a bare `1`, perhaps after a block's name, as in `B1 1)`. */
const LINE_NUMBER =
  /^\s*(?:B\d+\s+)?(?:\(\s*(\d{1,9})\s*\)\s*[.:]?|(\d{1,9})(?:\s*(?::(?!=)|\.(?!\d)|\)|-(?=\s*\())|(?=[\s(]|$)))\s*/d;

const LIVE_OUT = /^(?:#|\/\/|;)\s*live[-_ ]?out\s*:/i;

export function readTextbookLine(text: string): Line {
  const plain = plainCharacters(text);
  const { number, codeColumn } = readLineNumber(plain);
  const isCommentLine = plain[codeColumn] === ";";
  const { tokens, commentColumn } = isCommentLine
    ? { tokens: [], commentColumn: codeColumn }
    : lex(plain, text, codeColumn);

  const items: Item[] = [];
  const problems: Problem[] = [];
  if (tokens.length > 1) readCode(new TokenCursor(tokens), plain, items, problems);
  const liveOut = commentColumn === undefined ? undefined : readLiveOut(plain, commentColumn);
  if (liveOut) items.push(liveOut);
  return { text, number, codeColumn, items, problems };
}

function readLineNumber(plain: string): { number?: Name; codeColumn: number } {
  const match = LINE_NUMBER.exec(plain);
  const digits = match?.indices?.[1] ?? match?.indices?.[2];
  if (!match || !digits) return { codeColumn: plain.length - plain.trimStart().length };
  const number = { name: String(Number(plain.slice(...digits))), span: spanOnLine(0, ...digits) };
  return { number, codeColumn: match[0].length };
}

function readCode(cursor: TokenCursor, plain: string, items: Item[], problems: Problem[]): void {
  while (cursor.peek().kind === "name" && cursor.sees(":", 1) && assignmentSignLength(cursor, 1) === 0) {
    const label = cursor.expectName("a label");
    cursor.next();
    items.push({ kind: "label", label, span: cursor.spanFrom(label) });
  }

  for (let isFirst = true; cursor.peek().kind !== "end"; isFirst = false) {
    if (cursor.accept(";")) continue;
    const start = cursor.position;
    try {
      items.push(...readStatement(cursor, plain));
      if (atStatementEnd(cursor)) continue;
      const span = joinSpans(cursor.peek().span, cursor.peek(cursor.tokens.length).span);
      problems.push({ code: "skipped-text", span, message: "This is skipped as a remark." });
      return;
    } catch (error) {
      const tokens = cursor.tokens.slice(start);
      const { statement, problem } = recover(error, tokens);
      cursor.position = start;
      if (isFirst) {
        items.push({ ...statement, words: [...statement.words, ...possibleTargets(tokens)] });
        problems.push(explain(problem, tokens, plain));
      } else if (assignmentSignLength(cursor, 1) > 0) {
        // After a `;`, what doesn't read as a statement is a comment. Say so where it may have been meant as one.
        const message = `This is skipped as a comment, since it doesn't read as a statement. ${problem.message}`;
        problems.push({ code: "skipped-text", span: statement.span, message });
      }
      return;
    }
  }
}

function readStatement(cursor: TokenCursor, plain: string): Item[] {
  if (cursor.tokens.length > MOST_TOKENS) {
    throw new SyntaxMistake(
      cursor.peek(MOST_TOKENS).span,
      `Expected at most ${MOST_TOKENS} tokens on one line.`,
      "too-large",
    );
  }
  const row = cursor.position === 0 ? parseTableRow(cursor.tokens, plain) : undefined;
  if (row) {
    cursor.position = cursor.tokens.length - 1;
    return [row];
  }
  const items = cursor.sees("(") ? [parseQuadruple(cursor)] : parseStatement(cursor);
  if (!atStatementEnd(cursor) && !atRemark(cursor, plain)) cursor.fail("the end of the statement");
  return items;
}

/** Whether the rest of the line is words in parentheses, set apart from the statement: `goto 100    (back to the test)`. */
function atRemark(cursor: TokenCursor, plain: string): boolean {
  const rest = plain.slice(cursor.peek().span.column, cursor.peek(cursor.tokens.length).span.endColumn);
  const isQuadruple = rest.split(",").length > 3;
  return areSetApart(cursor.peek(-1), cursor.peek(), plain) && /^\(\p{L}[\p{L}.][^()]*\)$/u.test(rest) && !isQuadruple;
}

function readLiveOut(plain: string, commentColumn: number): LiveOutComment | undefined {
  const opening = LIVE_OUT.exec(plain.slice(commentColumn));
  if (!opening) return undefined;
  const { tokens } = lex(plain, plain, commentColumn + opening[0].length);
  const names = tokens.filter((token) => token.kind === "name").map(({ text, span }) => ({ name: text, span }));
  return { kind: "liveOut", names, span: spanOnLine(0, commentColumn, plain.length) };
}
