/** What the pipeline panel shows: each pass that changed something, and the diff of one of them. */
import { at } from "../ir/at";
import type { Program } from "../ir/program";
import { splitLines } from "../notation/characters";
import type { Source } from "../notation/source";
import { Context } from "../optimize/context";
import { finish } from "../optimize/finish/finish";
import { type Change, optimise } from "../optimize/optimise";
import { isPassName, PASSES, type PassName } from "../optimize/passes";
import type { LineDiff, PassEntry, PipelineChoices, PipelineStep, PipelineView, Refusal } from "../protocol";
import { lineDiff } from "./line-diff";
import { refusalToOptimise } from "./optimised";

interface Run {
  readonly key: string;
  readonly changes: readonly Change[];
  readonly result: Program;
}

/** Going from step to step runs the optimiser only once. */
const lastRuns = new WeakMap<Source, Run>();

export function pipelineView(source: Source, choices: PipelineChoices): PipelineView | Refusal {
  const refusal = refusalToOptimise(source);
  if (refusal) return refusal;
  const run = runOf(source, choices);
  const steps = [...run.changes.map(stepOf), { summary: "The result, against the file" }];
  const shown = Math.max(0, Math.min(choices.step, steps.length - 1));
  const passes = Object.keys(PASSES).filter(isPassName).map(entryOf);
  return { kind: "pipeline", passes, steps, shown, diff: diffOf(source, run, shown) };
}

function runOf(source: Source, { without, assumeNoOverflow }: PipelineChoices): Run {
  const key = JSON.stringify([without, assumeNoOverflow]);
  const last = lastRuns.get(source);
  if (last?.key === key) return last;
  const changes: Change[] = [];
  const result = optimise(source.program, {
    forms: source.notation.forms,
    without: without.filter(isPassName),
    assumeNoOverflow,
    observe: (change) => changes.push(change),
  });
  const run = { key, changes, result };
  lastRuns.set(source, run);
  return run;
}

function entryOf(name: PassName): PassEntry {
  return { name, scope: PASSES[name].scope, does: PASSES[name].does };
}

function stepOf({ pass, summary }: Change): PipelineStep {
  if (!pass) return { summary: "Rewritten into three-address form" };
  return { pass: entryOf(pass), summary: summary || PASSES[pass].does };
}

function diffOf({ notation, lineTexts }: Source, { changes, result }: Run, step: number): LineDiff {
  const linesOf = (text: string): string[] => splitLines(text.trimEnd());
  const written = linesOf(lineTexts.join("\n"));
  if (step === changes.length) return lineDiff(written, linesOf(notation.print(result)));

  const [before, after] = [changes[step - 1]?.program, at(changes, step).program];
  // Both sides avoid the names of both, and so draw the same fresh ones.
  const both = { ...after, functions: [...(before?.functions ?? []), ...after.functions] };
  const print = (program: Program): string[] =>
    linesOf(notation.print(finish(program, new Context(both, { forms: notation.forms }))));
  return lineDiff(before ? print(before) : written, print(after));
}
