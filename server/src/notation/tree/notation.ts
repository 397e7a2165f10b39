/** Appel's Tree IR, as the book's printers and their descendants write it. */
import type { Notation } from "../notation";
import { TEXTBOOK } from "../textbook/textbook";
import { readTreeLine, type TreeLine } from "./lexer";
import { findTreeSections, outlineTreeSection } from "./outline";
import { printTrees } from "./printer";

export const TREE: Notation<TreeLine> = {
  id: "tree",
  title: "Tree IR",
  // Every address names a cell of its own, so a tree may count in words of any size.
  semantics: TEXTBOOK.semantics,
  forms: { ...TEXTBOOK.forms, nesting: "any", branches: "comparison" },
  readLine: readTreeLine,
  findSections: findTreeSections,
  outline: outlineTreeSection,
  print: printTrees,
};
