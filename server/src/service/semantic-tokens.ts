/** Colours each name by what it is, which a grammar can't see: a parameter, a global, an array, a temporary. */
import type { SemanticTokens } from "vscode-languageserver-types";
import { isTemporary } from "../ir/operands";
import type { Source } from "../notation/source";
import { type Entity, isDeclaration, namesLineNumber, type Occurrence, occurrencesIn } from "./occurrences";
import { parametersOf } from "./outline";

const TYPES = ["variable", "parameter", "function", "label"] as const;

const MODIFIERS: Readonly<Record<string, (occurrence: Occurrence) => boolean>> = {
  declaration: isDeclaration,
  modification: ({ role }) => role === "definition",
  global: ({ entity }) => entity.variable?.scope === "global",
  array: ({ entity }) => entity.variable?.shape === "array",
  temporary: ({ entity: { variable, name } }) =>
    variable?.scope === "local" && variable.shape === "scalar" && isTemporary(name),
};

export const TOKEN_LEGEND = { tokenTypes: [...TYPES], tokenModifiers: Object.keys(MODIFIERS) };

/** A token is five numbers, and its place counts from that of the one before. */
export function semanticTokens(source: Source): SemanticTokens {
  const parameters = new Map(
    source.program.functions.map((placed) => [placed, new Set(parametersOf(placed.fn).map(({ name }) => name))]),
  );
  const typeOf = ({ kind, name, owner }: Entity): (typeof TYPES)[number] =>
    kind === "variable" && owner && parameters.get(owner)?.has(name) ? "parameter" : kind;
  const tests = Object.values(MODIFIERS);

  const data: number[] = [];
  let previous = { line: 0, column: 0 };
  for (const occurrence of occurrencesIn(source)) {
    const { entity, span } = occurrence;
    if (namesLineNumber(entity)) continue;
    data.push(
      span.line - previous.line,
      span.column - (span.line === previous.line ? previous.column : 0),
      span.endColumn - span.column,
      TYPES.indexOf(typeOf(entity)),
      tests.reduce((bits, applies, index) => bits | (applies(occurrence) ? 1 << index : 0), 0),
    );
    previous = span;
  }
  return { data };
}
