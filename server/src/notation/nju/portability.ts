/** What TAC Lens can read and irsim, the course's simulator, can't. */
import { mentionsOf } from "../../ir/operands";
import type { Problem } from "../../ir/problem";
import type { IrFunction, Program, Span } from "../../ir/program";
import { joinSpans, shiftSpan } from "../../ir/span";
import type { Item } from "../notation";
import type { Token } from "../tokens";

export function checkLinePortability(items: readonly Item[], tokens: readonly Token[]): Problem[] {
  const problems: Problem[] = [];
  for (const item of items) {
    const storesResult =
      item.kind === "call" || item.kind === "read" || (item.kind === "assign" && item.value.kind === "binary");
    if (storesResult && item.target?.kind === "memory") {
      const message = "irsim stores only a plain value through a pointer. Put the result in a temporary first.";
      problems.push({ code: "not-portable", span: item.target.span, message });
    }
  }
  const crowded = findMissingSpace(tokens);
  if (crowded) {
    problems.push({ code: "not-portable", span: crowded, message: "irsim needs a space between these." });
  }
  return problems;
}

function findMissingSpace(tokens: readonly Token[]): Span | undefined {
  for (const [index, token] of tokens.entries()) {
    const [before, after] = [tokens[index - 1], tokens[index + 1]];
    if (!after || after.kind === "end" || after.span.column > token.span.endColumn) continue;
    const followsOperand = before !== undefined && before.kind !== "symbol" && index > 1;
    const isPrefix = token.text === "&" || (token.text === "*" && !followsOperand);
    if (!isPrefix) return joinSpans(token.span, after.span);
  }
  return undefined;
}

interface OwnNames {
  readonly variables: ReadonlyMap<string, Span>;
  readonly labels: ReadonlyMap<string, Span>;
}

const ownNamesCache = new WeakMap<IrFunction, OwnNames>();

/** The function's local variables and labels, each with its first mention. */
function ownNamesOf(fn: IrFunction): OwnNames {
  const known = ownNamesCache.get(fn);
  if (known) return known;
  const names = { variables: new Map<string, Span>(), labels: new Map<string, Span>() };
  for (const statement of fn.body) {
    if (statement.kind === "label") names.labels.set(statement.label.name, statement.label.span);
    for (const { name, span } of mentionsOf(statement)) {
      if (fn.variables.get(name)?.scope === "local" && !names.variables.has(name)) names.variables.set(name, span);
    }
  }
  ownNamesCache.set(fn, names);
  return names;
}

const SHARED_NAME_HARM: Readonly<Record<keyof OwnNames, string>> = {
  variables: "irsim has one table of variables for all functions, and may confuse the two without a word.",
  labels: "irsim has one table of labels for all functions, and refuses this.",
};

export function checkSharedNames(program: Program): Problem[] {
  const problems: Problem[] = [];
  for (const kind of ["variables", "labels"] as const) {
    const owners = new Map<string, IrFunction>();
    for (const { fn, firstLine } of program.functions) {
      for (const [name, span] of ownNamesOf(fn)[kind]) {
        const owner = owners.get(name);
        if (owner) {
          const message = `'${name}' is also used in '${owner.name}'. ${SHARED_NAME_HARM[kind]}`;
          problems.push({ code: "not-portable", span: shiftSpan(span, firstLine), message });
        } else {
          owners.set(name, fn);
        }
      }
    }
  }
  return problems;
}
