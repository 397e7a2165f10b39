/** Finds the functions of NJU IR. Each runs from its `FUNCTION` line to the next. */
import { shiftSpan } from "../../ir/span";
import type { Declaration, Entry, Header, Line, Outline, Section } from "../notation";
import { entriesOf, lineCountOf, lineProblemsOf, saysNothing, sectionsOf } from "../sections";

/** A `FUNCTION` line with a slip in it still starts a function, or its body would join the one before. */
function startsFunction({ items: [item] }: Line): boolean {
  return item?.kind === "header" || (item?.kind === "unreadable" && item.words.slice(0, 2).includes("FUNCTION"));
}

export function findFunctionSections(lines: readonly Line[]): Section[] {
  let current: number[] = [];
  const groups = [current];
  lines.forEach((line, index) => {
    if (saysNothing(line)) return;
    if (startsFunction(line)) {
      current = [];
      groups.push(current);
    }
    current.push(index);
  });
  return sectionsOf(lines, groups);
}

export function outlineFunctionSection(section: Section): Outline {
  const problems = lineProblemsOf(section);
  const globals: Entry<Declaration>[] = [];
  const entries: Entry[] = [];
  let header: Entry<Header> | undefined;
  for (const { item, line } of entriesOf(section)) {
    if (item.kind === "header") {
      header = { item, line };
    } else if (item.kind === "unreadable" && line === 0 && section.lines.slice(0, 1).some(startsFunction)) {
      const name = { name: item.words[item.words.indexOf("FUNCTION") + 1] ?? "?", span: item.span };
      header = { item: { kind: "header", name, span: item.span }, line };
    } else if (item.kind === "declaration" && item.scope === "global") {
      globals.push({ item, line });
    } else if (item.kind !== "begin" && item.kind !== "end" && item.kind !== "param") {
      entries.push({ item, line });
    }
  }

  if (header) {
    return {
      functions: [{ header, entries, declaresParameters: true, lineCount: lineCountOf(section) }],
      globals,
      problems,
    };
  }
  const stray = entries.find(({ item }) => item.kind !== "unreadable");
  if (stray) {
    const span = shiftSpan(stray.item.span, stray.line);
    problems.push({ code: "syntax", span, message: "Expected a FUNCTION line before the first instruction." });
  }
  return { functions: [], globals, problems };
}
