import { at } from "../ir/at";
import { counted, withCommas } from "../numbers";
import { Comparison, type Contender, type Shown } from "../run/comparison";
import type { Machine } from "../run/machine";
import { inputNamed } from "../run/start";
import { optimisedText } from "../service/optimised";
import { Failure, failureOf, Status } from "./failure";
import { readSoundFile, type SourceFile, writeResult } from "./files";
import { printable } from "./problems";
import { faultHeading, limitsOf, quoteLine, type RunningOptions, runToEnd, startOf, warningsOf } from "./running";

/** The parser doesn't say where the files end and the program's arguments begin. */
function countArguments(): number {
  return process.argv.includes("--") ? process.argv.length - process.argv.indexOf("--") - 1 : 0;
}

export async function compare(operands: readonly string[], options: RunningOptions): Promise<Status> {
  const paths = operands.slice(0, operands.length - countArguments());
  const words = operands.slice(paths.length);
  const [firstPath, secondPath, ...more] = paths;
  if (firstPath === undefined || more.length > 0 || (firstPath === "-" && secondPath === "-")) {
    throw new Failure(Status.wrongCall, "error: Name one file or two, and put the programs' arguments after --.");
  }
  const first = await readSoundFile(firstPath, options);
  const second = secondPath === undefined ? optimisedFile(first) : await readSoundFile(secondPath, options);
  const files = [first, second];

  const comparison = new Comparison(
    contender(first, wordsFor(first, second, words)),
    contender(second, wordsFor(second, first, words)),
    limitsOf(options),
  );
  const { machines } = comparison;
  if (paths.includes("-")) for (const { input } of machines) input.close();
  const hasEnded = await runToEnd(machines, (mostSteps) => comparison.run(mostSteps), options);
  // Both may have ended before their first step.
  if (hasEnded) comparison.run(0);

  const faults = machines.flatMap((machine, side) => (machine.fault ? faultHeading(at(files, side), machine) : []));
  const lines = [...describeCounts(files, machines), ...faults, ...describeOutputs(files, comparison, hasEnded)];
  await writeResult(`${lines.join("\n")}\n`, options);
  if (!hasEnded) return Status.stopped;
  return comparison.difference || faults.length > 0 ? Status.programAtFault : Status.success;
}

/** It is read back from its text, so its count and its lines are those of what `taclens opt` prints. */
function optimisedFile({ name, source }: SourceFile): SourceFile {
  const result = optimisedText(source);
  if (result.kind === "refusal") throw failureOf(name, result);
  return { name: `${name} (optimised)`, source: result.readBack };
}

function contender(file: SourceFile, words: readonly string[]): Contender {
  return { program: file.source.program, start: startOf(file, words), warn: warningsOf(file) };
}

/** One fragment may have no use for an input of the other. A name that neither has is still refused. */
function wordsFor(file: SourceFile, other: SourceFile, words: readonly string[]): readonly string[] {
  const takes = ({ source }: SourceFile, word: string): boolean =>
    inputNamed(word.replace(/=.*/s, ""), source.program) !== undefined;
  return words.filter((word) => takes(file, word) || !takes(other, word));
}

function describeCounts(files: readonly SourceFile[], [first, second]: Comparison["machines"]): string[] {
  const count = (side: number, { steps, hasEnded }: Machine): string =>
    `${at(files, side).name}: ${counted(steps, "instruction")}${hasEnded ? "" : " when it was stopped"}`;
  const isComparable = first.steps > 0 && first.status === "finished" && second.status === "finished";
  const ratio = isComparable ? `, ${(second.steps / first.steps).toFixed(3)} of the first` : "";
  return [count(0, first), count(1, second) + ratio];
}

function describeOutputs(files: readonly SourceFile[], comparison: Comparison, hasEnded: boolean): string[] {
  const { difference, sameLines, machines } = comparison;
  if (!difference && sameLines === 0 && hasEnded)
    return ["Neither program printed anything, or has results to compare."];
  if (!difference) return [`The outputs are the same${hasEnded ? "" : " so far"}: ${counted(sameLines, "line")}.`];
  return [
    `The outputs differ at their line ${withCommas(sameLines + 1)}.`,
    ...difference.flatMap((shown, side) => describeShown(at(files, side), shown, at(machines, side))),
  ];
}

function describeShown(file: SourceFile, shown: Shown, { fault }: Machine): string[] {
  switch (shown.kind) {
    case "output":
      return [`${file.name}:${shown.line + 1}: wrote ${printable(shown.text)}`, `    ${quoteLine(file, shown.line)}`];
    case "result":
      return [`${file.name}: ended with ${printable(shown.text)}`];
    case "end":
      return [`${file.name}: had ${fault ? "faulted" : "ended"}`];
  }
}
