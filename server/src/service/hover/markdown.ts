/** The pieces of a hover. The user's text only ever goes into code spans, where nothing in it is markup. */

import { blockName } from "../../analysis/flow-graph";
import { codeSpan } from "../../explain/markdown-code";
import { at } from "../../ir/at";
import { excerpt, lineNumberOf, type Subject, shortened } from "../subject";
import { listed } from "../wording";

export interface HoverSubject extends Subject {
  readonly uri: string;
}

const MOST_ITEMS = 12;
const MOST_NAMES = 30;

function link({ uri }: HoverSubject, text: string, lineNumber: number): string {
  const target = uri.replace(/[()<>\s\\]/g, (character) => `%${character.charCodeAt(0).toString(16).padStart(2, "0")}`);
  return `[${text}](${target}#L${lineNumber})`;
}

export function lineLink(subject: HoverSubject, position: number): string {
  const lineNumber = lineNumberOf(subject, position);
  return link(subject, `line ${lineNumber}`, lineNumber);
}

/** A link to the statement, and its text. */
export function statementLink(subject: HoverSubject, position: number): string {
  const { body, shownAs } = subject.facts.fn;
  const text = shownAs ? shortened(at(shownAs, position)) : excerpt(subject, at(body, position).span);
  return `${lineLink(subject, position)} ${codeSpan(text)}`;
}

export function blockLink(subject: HoverSubject, block: number): string {
  return link(subject, blockName(block), lineNumberOf(subject, at(subject.facts.graph.blocks, block).leader));
}

export function bullets<Item>(items: readonly Item[], describe: (item: Item) => string): string {
  const shown = items.slice(0, MOST_ITEMS).map(describe);
  if (items.length > MOST_ITEMS) shown.push(`and ${items.length - MOST_ITEMS} more`);
  return shown.map((text) => `- ${text}`).join("\n");
}

/** On one line. It is "none" if there are no items. */
export function inline(items: readonly string[]): string {
  return listed(items, MOST_NAMES) || "none";
}
