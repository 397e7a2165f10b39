/** Finds the functions of a textbook listing, and the fragment that the lines outside them form. */
import { at } from "../../ir/at";
import type { Problem } from "../../ir/problem";
import { shiftSpan } from "../../ir/span";
import type { Declaration, Entry, Header, Item, Line, Outline, Section } from "../notation";
import {
  entriesOf,
  globalsDespiteSlip,
  headerDespiteSlip,
  lineCountOf,
  lineProblemsOf,
  saysNothing,
  sectionsOf,
} from "../sections";
import { labelNumberedTargets } from "./line-numbers";
import { isKeyword } from "./statements";

const PARAM_DECLARES = "param declares a parameter";

/** A function runs from its header to its `end`, or else to the next header. */
export function findTextbookSections(lines: readonly Line[]): Section[] {
  const outside: number[] = [];
  const groups = [outside];
  let current = outside;
  let saysArg = false;
  lines.forEach((line, index) => {
    if (saysNothing(line)) return;
    const first = line.items[0]?.kind;
    if (headerOf(line.items[0]) || line.items.some(({ kind }) => kind === "begin")) {
      // `BeginFunc` takes its name from the line before.
      const namedAbove = first === "begin" && isLoneLabel(lines[current.at(-1) ?? -1]);
      current = namedAbove ? current.splice(-1) : [];
      groups.push(current);
    }
    current.push(index);
    if (line.items.some(({ kind }) => kind === "end")) current = outside;
    saysArg ||= line.items.some(({ kind }) => kind === "argument");
  });
  return sectionsOf(lines, groups, saysArg ? PARAM_DECLARES : undefined);
}

function headerOf(item: Item | undefined): Header | undefined {
  return item?.kind === "header" ? item : headerDespiteSlip(item, /^(?:func|function|begin_func)$/i);
}

function isLoneLabel(line: Line | undefined): boolean {
  return line?.items.length === 1 && line.items[0]?.kind === "label";
}

export function outlineTextbookSection(section: Section): Outline {
  const { header, rest } = splitHeader(entriesOf(section));
  const titles = header ? [] : leadingTitles(section, rest);
  const titleLines = new Set(titles.map(({ line }) => line));
  const problems: Problem[] = lineProblemsOf(section).filter(({ span }) => !titleLines.has(span.line));
  for (const { item, line } of titles) {
    problems.push({ code: "skipped-text", span: shiftSpan(item.span, line), message: "This is skipped as a title." });
  }

  const body: Entry[] = [];
  const globals: Entry<Declaration>[] = [];
  for (const entry of rest.filter(({ line }) => !titleLines.has(line))) {
    const { item, line } = entry;
    const reject = (message: string): void => {
      problems.push({ code: "syntax", span: shiftSpan(item.span, line), message });
    };
    switch (item.kind) {
      case "header":
      case "begin":
        if (item.kind === "header" || entry !== rest[0] || !header)
          reject("Expected a function to start on a line of its own, with its name.");
        break;
      case "end":
        // Outside a function it ends the program, which the end of the text does anyway.
        if (!header && entry !== rest.at(-1)) body.push({ item: { kind: "halt", span: item.span }, line });
        break;
      case "param":
        if (section.dialect === PARAM_DECLARES && header && item.value.kind === "variable") {
          body.push({ item: { kind: "parameter", target: item.value, position: 0, span: item.span }, line });
        } else {
          body.push({ item: { kind: "argument", value: item.value, span: item.span }, line });
        }
        break;
      case "declaration":
        if (item.scope === "global" || (!header && item.shape === "array")) globals.push({ item, line });
        else body.push({ item, line });
        break;
      default:
        if (item.kind === "unreadable") globals.push(...globalsDespiteSlip(item, line));
        body.push({ item, line });
    }
  }

  const isCode = ({ item }: Entry): boolean => !["declaration", "liveOut", "unreadable"].includes(item.kind);
  if (!header) {
    // With no fragment to belong to, `float x` declares a global. Beside `global x`, it gives that global's type.
    const globalNames = new Set(globals.map(({ item }) => item.name.name));
    const hasFragment = body.some(isCode);
    for (const { item, line } of body) {
      if (item.kind === "declaration" && (!hasFragment || globalNames.has(item.name.name)))
        globals.push({ item, line });
    }
    if (!hasFragment) return { functions: [], globals, problems };
  }
  const entries = labelNumberedTargets(body, section);
  const declaresParameters = header === undefined;
  return { functions: [{ header, entries, declaresParameters, lineCount: lineCountOf(section) }], globals, problems };
}

function splitHeader(entries: readonly Entry<Item>[]): { header?: Entry<Header>; rest: readonly Entry<Item>[] } {
  const [first, second] = entries;
  const written = headerOf(first?.item);
  if (first && written) return { header: { item: written, line: first.line }, rest: entries.slice(1) };
  if (first?.item.kind !== "label" || second?.item.kind !== "begin") return { rest: entries };
  const item: Header = { kind: "header", name: first.item.label, span: first.item.span };
  return { header: { item, line: first.line }, rest: entries.slice(1) };
}

/** The unreadable lines above the first statement that look like prose or a rule, and not like a slip in code. */
function leadingTitles(section: Section, entries: readonly Entry<Item>[]): Entry<Item>[] {
  const titles: Entry<Item>[] = [];
  for (const entry of entries) {
    const { item } = entry;
    if (item.kind === "label") continue;
    if (item.kind !== "unreadable") break;
    const line = at(section.lines, section.offsets.indexOf(entry.line));
    const code = line.text.slice(item.span.column, item.span.endColumn);
    const looksLikeCode = /[\p{L}\d\]]\s*(?::?=(?!=)|←)|^\(.*,/u.test(code) || /\bgoto\b/i.test(code);
    const startsWithKeyword = isKeyword(item.words[0] ?? "") && !/^\p{Lu}\p{Ll}/u.test(code);
    if (looksLikeCode || startsWithKeyword || titles.length === MOST_TITLE_LINES) break;
    titles.push(entry);
  }
  return titles;
}

const MOST_TITLE_LINES = 10;
