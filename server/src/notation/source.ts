/** Reads a file into a program. Given the file's previous state, it reuses every line and function that is unchanged. */

import { at } from "../ir/at";
import { countLeading } from "../ir/binary-search";
import type { Problem } from "../ir/problem";
import type { Program } from "../ir/program";
import type { Semantics } from "../ir/semantics";
import { link, type PlacedOutline } from "./binding/link";
import { type Detection, detectNotation, NOTATIONS, settledAs } from "./detect";
import { NJU_WITH_FLOOR_DIVISION } from "./nju/nju";
import type { Line, Notation, NotationId, Section } from "./notation";
import { shiftProblem } from "./sections";
import { tooLarge } from "./size-limits";

export interface ReadOptions {
  /** Overrides detection. */
  readonly notation?: NotationId;
  readonly njuDivision?: Semantics["division"];
}

interface OutlinedSection extends PlacedOutline {
  readonly section: Section;
}

export interface Source {
  /** Without their line endings. */
  readonly lineTexts: readonly string[];
  readonly options: ReadOptions;
  readonly detection: Detection;
  readonly notation: Notation;
  /** The lines as the notation was given them, with comments that span lines masked. */
  readonly code: readonly string[];
  readonly lines: readonly Line[];
  readonly sections: readonly OutlinedSection[];
  readonly program: Program;
  /** What reading found wrong. The spans count from the file's first line. */
  readonly problems: readonly Problem[];
}

export function readSource(lineTexts: readonly string[], options: ReadOptions = {}, previous?: Source): Source {
  const detection =
    tooLarge(lineTexts) ??
    (options.notation ? settledAs(options.notation) : detectNotation(lineTexts, previous?.detection));
  const { id } = detection;
  const notation = id === "nju" && options.njuDivision === "floor" ? NJU_WITH_FLOOR_DIVISION : NOTATIONS[id];
  const reusable = previous?.notation === notation ? previous : undefined;

  const code = detection.foreign ? lineTexts.map(() => "") : (notation.maskComments?.(lineTexts) ?? lineTexts);
  const unchanged = findUnchanged(reusable?.code ?? [], code);
  const lines = readLines(code, notation, reusable?.lines ?? [], unchanged);
  const sections =
    reusable && notation.hasLocalSections
      ? outlineAroundEdit(lines, notation, reusable, unchanged)
      : outlineSections(notation.findSections(lines), notation, reusable?.sections ?? []);
  const { program, problems: linkProblems } = link(sections, notation.semantics);
  const problems = [
    ...detection.problems,
    ...sections.flatMap(({ outline, firstLine }) => outline.problems.map((each) => shiftProblem(each, firstLine))),
    ...linkProblems,
    ...(notation.checkProgram?.(program, reusable?.program) ?? []),
  ];
  return { lineTexts, options, detection, notation, code, lines, sections, program, problems };
}

/** How many lines are as they were. */
interface Unchanged {
  readonly sameAtStart: number;
  readonly sameAtEnd: number;
}

function findUnchanged(old: readonly string[], texts: readonly string[]): Unchanged {
  const shorter = Math.min(texts.length, old.length);
  let sameAtStart = 0;
  while (sameAtStart < shorter && old[sameAtStart] === texts[sameAtStart]) sameAtStart++;
  let sameAtEnd = 0;
  while (sameAtStart + sameAtEnd < shorter && old[old.length - 1 - sameAtEnd] === texts[texts.length - 1 - sameAtEnd])
    sameAtEnd++;
  return { sameAtStart, sameAtEnd };
}

function readLines(
  texts: readonly string[],
  notation: Notation,
  old: readonly Line[],
  { sameAtStart, sameAtEnd }: Unchanged,
): Line[] {
  // A line means the same wherever it stands, so any line between two edits, or a repeated one, is read only once.
  const known = new Map(old.slice(sameAtStart, old.length - sameAtEnd).map((line) => [line.text, line]));
  const changed = texts.slice(sameAtStart, texts.length - sameAtEnd).map((text) => {
    const line = known.get(text) ?? notation.readLine(text);
    known.set(text, line);
    return line;
  });
  return old.slice(0, sameAtStart).concat(changed, old.slice(old.length - sameAtEnd));
}

/** Cuts only the stretch from the section before the edit to the first that starts after it. */
function outlineAroundEdit(
  lines: readonly Line[],
  notation: Notation,
  old: Source,
  { sameAtStart, sameAtEnd }: Unchanged,
): OutlinedSection[] {
  const shift = lines.length - old.lines.length;
  const startingBefore = (line: number): number => countLeading(old.sections, ({ firstLine }) => firstLine < line);
  const first = Math.max(0, startingBefore(sameAtStart) - 1);
  // The file's first section needs no header, so it is no boundary.
  const end = Math.max(1, startingBefore(old.lines.length - sameAtEnd));
  const fromLine = first === 0 ? 0 : at(old.sections, first).firstLine;
  const toLine = (old.sections[end]?.firstLine ?? old.lines.length) + shift;

  const moved = (section: Section, by: number): Section =>
    by === 0 ? section : { ...section, firstLine: section.firstLine + by };
  const cut = notation.findSections(lines.slice(fromLine, toLine)).map((section) => moved(section, fromLine));
  const after = old.sections.slice(end).map(({ section, outline, firstLine }) => ({
    section: moved(section, shift),
    outline,
    firstLine: firstLine + shift,
  }));
  return old.sections.slice(0, first).concat(outlineSections(cut, notation, old.sections.slice(first, end)), after);
}

function outlineSections(
  sections: readonly Section[],
  notation: Notation,
  old: readonly OutlinedSection[],
): OutlinedSection[] {
  const byOpening = new Map(old.map((outlined) => [outlined.section.lines[0]?.text, outlined]));
  return sections.map((section) => {
    const opening = section.lines[0]?.text;
    const earlier = byOpening.get(opening);
    // Each outline stands for one place in the file, even if a function is there twice.
    byOpening.delete(opening);
    const outline = earlier && haveSameText(earlier.section, section) ? earlier.outline : notation.outline(section);
    return { section, outline, firstLine: section.firstLine };
  });
}

function haveSameText(a: Section, b: Section): boolean {
  return (
    a.dialect === b.dialect &&
    a.lines.length === b.lines.length &&
    a.lines.every(
      (line, index) =>
        (line === b.lines[index] || line.text === b.lines[index]?.text) && a.offsets[index] === b.offsets[index],
    )
  );
}
