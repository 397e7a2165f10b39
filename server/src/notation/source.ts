/** Reads a file into a program. Given the file's previous state, it reuses every line and function that is unchanged. */
import { at } from "../ir/at";
import type { Problem } from "../ir/problem";
import type { Program } from "../ir/program";
import type { Semantics } from "../ir/semantics";
import { link, type PlacedOutline } from "./binding/link";
import { type Detection, detectNotation, NOTATIONS, settledAs } from "./detect";
import { NJU_WITH_FLOOR_DIVISION } from "./nju/nju";
import type { Line, Notation, NotationId, Section } from "./notation";
import { shiftProblem } from "./sections";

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
  readonly lines: readonly Line[];
  readonly sections: readonly OutlinedSection[];
  readonly program: Program;
  /** What reading found wrong. The spans count from the file's first line. */
  readonly problems: readonly Problem[];
}

export function readSource(lineTexts: readonly string[], options: ReadOptions = {}, previous?: Source): Source {
  const detection = options.notation ? settledAs(options.notation) : detectNotation(lineTexts, previous?.detection);
  const { id } = detection;
  const notation = id === "nju" && options.njuDivision === "floor" ? NJU_WITH_FLOOR_DIVISION : NOTATIONS[id];
  const reusable = previous?.notation === notation ? previous : undefined;

  const code = detection.foreign ? lineTexts.map(() => "") : (notation.maskComments?.(lineTexts) ?? lineTexts);
  const lines = readLines(code, notation, reusable?.lines ?? []);
  const sections = outlineSections(lines, notation, reusable?.sections ?? []);
  const { program, problems: linkProblems } = link(sections, notation.semantics);
  const problems = [
    ...detection.problems,
    ...sections.flatMap(({ outline, firstLine }) => outline.problems.map((each) => shiftProblem(each, firstLine))),
    ...linkProblems,
    ...(notation.checkProgram?.(program) ?? []),
  ];
  return { lineTexts, options, detection, notation, lines, sections, program, problems };
}

function readLines(texts: readonly string[], notation: Notation, old: readonly Line[]): Line[] {
  const shorter = Math.min(texts.length, old.length);
  let sameAtStart = 0;
  while (sameAtStart < shorter && at(old, sameAtStart).text === texts[sameAtStart]) sameAtStart++;
  let sameAtEnd = 0;
  while (sameAtStart + sameAtEnd < shorter && old.at(-1 - sameAtEnd)?.text === texts.at(-1 - sameAtEnd)) sameAtEnd++;

  // A line means the same wherever it stands, so any line between two edits, or a repeated one, is read only once.
  const known = new Map(old.slice(sameAtStart, old.length - sameAtEnd).map((line) => [line.text, line]));
  const changed = texts.slice(sameAtStart, texts.length - sameAtEnd).map((text) => {
    const line = known.get(text) ?? notation.readLine(text);
    known.set(text, line);
    return line;
  });
  return old.slice(0, sameAtStart).concat(changed, old.slice(old.length - sameAtEnd));
}

function outlineSections(
  lines: readonly Line[],
  notation: Notation,
  old: readonly OutlinedSection[],
): OutlinedSection[] {
  const byOpening = new Map(old.map((outlined) => [outlined.section.lines[0]?.text, outlined]));
  return notation.findSections(lines).map((section) => {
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
    a.lines.every((line, index) => line.text === b.lines[index]?.text && a.offsets[index] === b.offsets[index])
  );
}
