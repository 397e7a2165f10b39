/** Reads one statement's tree. Commas are optional, and a leaf's word may stand in parentheses: `TEMP(t34)`. */
import { wrapInteger } from "../../ir/arithmetic";
import type { Problem } from "../../ir/problem";
import type { Name } from "../../ir/program";
import { deeper, type Recursive, recurse } from "../../tree/recursion";
import { type Exp, NEGATED_RELATIONS, OPERATORS, type Operator, type Relation, type Stm } from "../../tree/tree";
import { recover, SyntaxMistake, type Token, type TokenCursor } from "../tokens";
import { startsStatement } from "./lexer";

/** Analyses recurse on expressions. `SEQ` and `ESEQ` don't count, since no canonical tree has them. */
const DEEPEST_EXPRESSION = 400;

const OPERATOR_SPELLINGS = new Map<string, Operator>([
  ...OPERATORS.map((operator): [string, Operator] => [operator, operator]),
  ["TIMES", "MUL"],
  ["DIVIDE", "DIV"],
]);

const EXPRESSION_KINDS = ["BINOP", "MEM", "TEMP", "ESEQ", "NAME", "CONST", "CALL"];
const STATEMENT_KINDS = ["SEQ", "LABEL", "JUMP", "MOVE", "EXP", "CJUMP"];

export function isTreeWord(word: string): boolean {
  return [...EXPRESSION_KINDS, ...STATEMENT_KINDS, ...Object.keys(NEGATED_RELATIONS)].includes(word.toUpperCase());
}

export function parseTree(cursor: TokenCursor, problems: Problem[]): Stm {
  return recurse(new TreeParser(cursor, problems).statement(true));
}

class TreeParser {
  /** Once a tree is cut off, every statement around the place lacks its `)`. One message is enough. */
  private isCutOff = false;

  constructor(
    private readonly cursor: TokenCursor,
    private readonly problems: Problem[],
  ) {}

  /** A mistake costs the innermost statement around it. */
  *statement(isRoot = false): Recursive<Stm> {
    const { cursor } = this;
    const start = cursor.position;
    try {
      return yield* this.statementOfKind();
    } catch (error) {
      if (!(error instanceof SyntaxMistake)) throw error;
      const wasCutOff = this.isCutOff;
      if (!wasCutOff) this.skipTree(start, isRoot);
      const tokens = wasCutOff && !isRoot ? [] : cursor.tokens.slice(start, cursor.position);
      const { statement, problem } = recover(error, tokens);
      if (!wasCutOff) this.problems.push(problem);
      return { kind: "malformed", words: statement.words, span: statement.span };
    }
  }

  /** Moves to the end of the tree that starts at `start`, as its parentheses or else its indentation show it. */
  private skipTree(start: number, isRoot: boolean): void {
    const { cursor } = this;
    const mistake = cursor.position;
    cursor.position = start;
    const first = cursor.next();
    let depth = 0;
    while (
      cursor.peek().kind !== "end" &&
      (depth > 0 || (cursor.position === start + 1 && cursor.sees("(")) || cursor.position < mistake)
    ) {
      const token = cursor.peek();
      const opensLine = cursor.peek(-1).span.line < token.span.line;
      const isNextTree = opensLine && token.span.column === 0 && cursor.position >= mistake;
      if (isNextTree && !cursor.sees(")") && (isRoot || first.span.column > 0)) break;
      if (cursor.sees("(")) depth++;
      if (cursor.sees(")")) depth--;
      cursor.next();
    }
    const isLeaf = cursor.position === start + 1 && !cursor.sees(",") && !cursor.sees(")");
    if (isLeaf && cursor.peek().span.line === first.span.line) cursor.next();
    this.isCutOff = depth > 0;
  }

  private *statementOfKind(): Recursive<Stm> {
    const { cursor } = this;
    const start = this.keyword(STATEMENT_KINDS, "a statement");
    const kind = start.text.toUpperCase();
    if (kind === "LABEL") return { kind, label: this.leaf("a label"), span: cursor.spanFrom(start) };
    cursor.expect("(");
    switch (kind) {
      case "SEQ": {
        const statements: Stm[] = [];
        do statements.push(yield* deeper(this.statement()));
        while (!this.isCutOff && (statements.length < 2 ? this.separator() : this.goesOn()));
        return { kind, statements, span: this.isCutOff ? cursor.spanFrom(start) : this.close(start) };
      }
      case "MOVE": {
        const destination = yield* this.operand(0);
        return { kind, destination, source: yield* this.operand(0), span: this.close(start) };
      }
      case "EXP":
        return { kind, value: yield* this.operand(0), span: this.close(start) };
      case "JUMP":
        return { kind, target: yield* this.operand(0), span: this.close(start) };
      default: {
        const relation = this.keyword(Object.keys(NEGATED_RELATIONS), "a relation").text.toUpperCase() as Relation;
        const [left, right] = [yield* this.operand(0), yield* this.operand(0)];
        const [ifTrue, ifFalse] = [this.label("the true label"), this.label("the false label")];
        return { kind: "CJUMP", relation, left, right, ifTrue, ifFalse, span: this.close(start) };
      }
    }
  }

  private *operand(depth: number): Recursive<Exp> {
    this.separator();
    const result = yield* deeper(this.expression(depth));
    // A mistake travels as a value, since an exception can't cross `deeper`.
    if (result instanceof SyntaxMistake) throw result;
    return result;
  }

  private *expression(depth: number): Recursive<Exp | SyntaxMistake> {
    try {
      return yield* this.expressionOfKind(depth);
    } catch (error) {
      if (error instanceof SyntaxMistake) return error;
      throw error;
    }
  }

  private *expressionOfKind(depth: number): Recursive<Exp> {
    const { cursor } = this;
    const start = this.keyword(EXPRESSION_KINDS, "an expression");
    const kind = start.text.toUpperCase();
    if (kind === "TEMP") return { kind, temp: this.leaf("a temporary's name"), span: cursor.spanFrom(start) };
    if (kind === "NAME") return { kind, label: this.leaf("a label"), span: cursor.spanFrom(start) };
    if (kind === "CONST") return { kind, value: this.integer(), span: cursor.spanFrom(start) };
    if (depth === DEEPEST_EXPRESSION)
      throw new SyntaxMistake(start.span, `Expected operators nested at most ${DEEPEST_EXPRESSION} deep.`, "too-large");
    cursor.expect("(");
    switch (kind) {
      case "MEM":
        return { kind, address: yield* this.operand(depth + 1), span: this.close(start) };
      case "ESEQ":
        return {
          kind,
          statement: yield* deeper(this.statement()),
          value: yield* this.operand(depth),
          span: this.close(start),
        };
      case "CALL": {
        const callee = yield* this.operand(1);
        const written: Exp[] = [];
        while (this.goesOn()) written.push(yield* this.operand(1));
        return { kind, callee, arguments: written, span: this.close(start) };
      }
      default: {
        const word = this.keyword([...OPERATOR_SPELLINGS.keys()], "an operator").text.toUpperCase();
        const [left, right] = [yield* this.operand(depth + 1), yield* this.operand(depth + 1)];
        return {
          kind: "BINOP",
          operator: OPERATOR_SPELLINGS.get(word) ?? "PLUS",
          left,
          right,
          span: this.close(start),
        };
      }
    }
  }

  private keyword(allowed: readonly string[], description: string): Token {
    const { cursor } = this;
    const word = cursor.peek().text.toUpperCase();
    if (allowed.includes(word)) return cursor.next();
    if (allowed === STATEMENT_KINDS && EXPRESSION_KINDS.includes(word)) {
      throw new SyntaxMistake(
        cursor.peek().span,
        `Expected a statement, but ${word} is an expression. EXP(…) drops its value.`,
      );
    }
    if (allowed === EXPRESSION_KINDS && STATEMENT_KINDS.includes(word)) {
      throw new SyntaxMistake(
        cursor.peek().span,
        `Expected an expression, but ${word} is a statement, which has no value.`,
      );
    }
    return cursor.fail(`${description} (${allowed.join(", ")})`);
  }

  private word(description: string): Name {
    const { kind } = this.cursor.peek();
    const isNextTree = startsStatement(this.cursor.peek(), this.cursor.peek(1));
    if ((kind !== "name" && kind !== "number") || isNextTree) this.cursor.fail(description);
    const { text, span } = this.cursor.next();
    return { name: text, span };
  }

  private label(description: string): Name {
    this.separator();
    return this.word(description);
  }

  private leaf(description: string): Name {
    const isParenthesised = this.cursor.accept("(");
    const name = this.word(description);
    if (isParenthesised) this.cursor.expect(")");
    return name;
  }

  private integer(): number | bigint {
    const { name, span } = this.leaf("an integer");
    const value = /^[-~]?\d+$/.test(name) ? BigInt(name.replace("~", "-")) : undefined;
    if (value === undefined || BigInt.asIntN(64, value) !== value)
      throw new SyntaxMistake(span, "Expected an integer that fits in 64 bits.");
    return wrapInteger(value, 64);
  }

  private separator(): true {
    this.cursor.accept(",");
    return true;
  }

  /** Whether another item of a list follows. */
  private goesOn(): boolean {
    const { cursor } = this;
    if (cursor.accept(",")) return !cursor.sees(")");
    const { kind, span } = cursor.peek();
    return kind === "name" && span.column > 0;
  }

  private close(start: Token): Token["span"] {
    this.cursor.expect(")");
    return this.cursor.spanFrom(start);
  }
}
