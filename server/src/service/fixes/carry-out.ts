/**
 * Turns a fix into text edits, and checks them by reading the result.
 *
 * Some facts are inferred from the statements: a variable's type, whether a name is a pointer or an array, and what
 * is live at the end of a fragment. Where a fix would change one, it is written down so that it stays.
 */
import { TextEdit } from "vscode-languageserver-types";
import { at } from "../../ir/at";
import type { IrFunction } from "../../ir/program";
import { type LineChange, rewriteFunction } from "../../notation/rewrite/rewrite";
import { readSource, type Source } from "../../notation/source";
import { errorsOf } from "../diagnostics/diagnostics";
import type { Subject } from "../subject";
import type { Plan } from "./fix";
import { liveOutComment } from "./write-live-out";

/** `undefined` if the edits would change the program in some way beyond the plan. */
export function carryOut(subject: Subject, plan: Plan, lineEnding: string): TextEdit[] | undefined {
  const { source, placed } = subject;
  const attempt = (preamble: readonly string[]): { changes: LineChange[]; result: Source; lost: string[] } => {
    const changes = rewriteFunction(source, placed, { ...plan, preamble });
    const result = readSource(applyChanges(source.lineTexts, changes), source.options, source);
    return { changes, result, lost: findLostFacts(subject, plan, result) };
  };

  const first = attempt(plan.preamble ?? []);
  const { changes, result, lost } =
    first.lost.length === 0 ? first : attempt([...(plan.preamble ?? []), ...first.lost]);
  const isSound =
    lost.length === 0 && result.notation === source.notation && errorsOf(result).length <= errorsOf(source).length;
  return isSound ? changes.map((change) => editFor(change, source.lineTexts, lineEnding)) : undefined;
}

function applyChanges(lineTexts: readonly string[], changes: readonly LineChange[]): string[] {
  const byLine = new Map(changes.map(({ line, texts }) => [line, texts]));
  return lineTexts.flatMap((text, line) => byLine.get(line) ?? text);
}

/** The lines that would say again what the result no longer implies. */
function findLostFacts({ source, placed }: Subject, plan: Plan, result: Source): string[] {
  const lines = new Set<string>();
  const functions = new Map(result.program.functions.map(({ fn }): [string, IrFunction] => [fn.name, fn]));
  for (const { fn: before } of source.program.functions) {
    const after = functions.get(before.name);
    if (!after || after === before) continue;
    for (const { name, type, shape } of after.variables.values()) {
      const old = before.variables.get(name);
      const wantedType = old?.type ?? (before === placed.fn ? plan.newVariables?.get(name) : undefined) ?? type;
      if (type !== wantedType) lines.add(`${wantedType} ${name}`);
      if (old && shape !== old.shape) lines.add(`local ${name}`);
    }
    const liveOut = before.fragment?.liveOut.filter((name) => after.variables.has(name)) ?? [];
    if (liveOut.toSorted().join() !== (after.fragment?.liveOut ?? []).toSorted().join())
      lines.add(liveOutComment(liveOut));
  }
  return [...lines];
}

/** The smallest edit that makes the change. */
function editFor({ line, texts }: LineChange, lineTexts: readonly string[], lineEnding: string): TextEdit {
  const old = at(lineTexts, line);
  const start = { line, character: 0 };
  if (texts.length === 0) {
    const isLastLine = line === lineTexts.length - 1;
    return TextEdit.del({
      start,
      end: isLastLine ? { line, character: old.length } : { line: line + 1, character: 0 },
    });
  }
  const text = texts.join(lineEnding);
  if (texts.at(-1) === old) return TextEdit.insert(start, text.slice(0, text.length - old.length));

  // By code points, so that no edit splits an emoji.
  const [oldCharacters, newCharacters] = [[...old], [...text]];
  const most = Math.min(oldCharacters.length, newCharacters.length);
  let [same, sameAtEnd] = [0, 0];
  while (same < most && oldCharacters[same] === newCharacters[same]) same++;
  while (same + sameAtEnd < most && oldCharacters.at(-1 - sameAtEnd) === newCharacters.at(-1 - sameAtEnd)) sameAtEnd++;
  const head = oldCharacters.slice(0, same).join("").length;
  const tail = oldCharacters.slice(oldCharacters.length - sameAtEnd).join("").length;
  const range = { start: { line, character: head }, end: { line, character: old.length - tail } };
  return TextEdit.replace(range, text.slice(head, text.length - tail));
}
