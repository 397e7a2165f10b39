/** Renumber Lines, and conversion between numbered and labelled listings. */
import { TextEdit } from "vscode-languageserver-types";
import { at } from "../ir/at";
import { type ListingForm, rewriteListing } from "../notation/listing/listing";
import { haveSameMeaning } from "../notation/meaning";
import type { LineChange } from "../notation/rewrite/rewrite";
import { readSource, type Source } from "../notation/source";

export type { ListingForm };

export function changeListing(
  source: Source,
  form: ListingForm,
  lineEnding: string,
): { edits: TextEdit[] } | { refusal: string } {
  const outcome = rewriteListing(source, form);
  if ("refusal" in outcome) return outcome;

  const byLine = new Map(outcome.changes.map(({ line, texts }) => [line, texts]));
  const lineTexts = source.lineTexts.flatMap((text, line) => byLine.get(line) ?? text);
  if (!haveSameMeaning(source, readSource(lineTexts, source.options, source))) {
    return { refusal: "In that form, this listing would read as a different program." };
  }
  return { edits: outcome.changes.map((change) => replaceLine(change, source.lineTexts, lineEnding)) };
}

function replaceLine({ line, texts }: LineChange, lineTexts: readonly string[], lineEnding: string): TextEdit {
  const takesLineEnding = texts.length === 0 && line < lineTexts.length - 1;
  const end = takesLineEnding ? { line: line + 1, character: 0 } : { line, character: at(lineTexts, line).length };
  return TextEdit.replace({ start: { line, character: 0 }, end }, texts.join(lineEnding));
}
