/** An open file, as lines. Edits update them at once, and the file is read when a feature next asks. */

import { TextDocument, type TextDocumentContentChangeEvent } from "vscode-languageserver-textdocument";
import { splitLines } from "../notation/characters";
import type { NotationId } from "../notation/notation";
import { type ReadOptions, readSource, type Source } from "../notation/source";
import type { Profile } from "../run-protocol";

/** The language `tac` leaves the notation to detection. */
const NOTATION_OF_LANGUAGE = new Map<string, NotationId>([
  ["bril", "bril"],
  ["tree-ir", "tree"],
]);

export class OpenDocument {
  /** The user's choice, which overrides detection. */
  chosenNotation: NotationId | undefined;
  /** Where the last edit began. */
  editedLine = 0;
  private readonly text: TextDocument;
  private lineTexts: readonly string[];
  private lastRead: Source | undefined;
  /** The last run, and the reading of the file that it was a run of. */
  lastRun: { readonly source: Source; readonly profile: Profile } | undefined;

  constructor(uri: string, languageId: string, version: number, content: string) {
    this.text = TextDocument.create(uri, languageId, version, content);
    this.lineTexts = splitLines(content);
  }

  get uri(): string {
    return this.text.uri;
  }

  get version(): number {
    return this.text.version;
  }

  /** The notation to read it in, where that is not left to detection. */
  get notation(): NotationId | undefined {
    return this.chosenNotation ?? NOTATION_OF_LANGUAGE.get(this.text.languageId);
  }

  getText(): string {
    return this.text.getText();
  }

  /** The line ending that new lines get. */
  get lineEnding(): string {
    return /\r\n|\r|\n/.exec(this.getText())?.[0] ?? "\n";
  }

  update(changes: readonly TextDocumentContentChangeEvent[], version: number): void {
    TextDocument.update(this.text, [], version);
    for (const change of changes) {
      const oldCount = this.lineTexts.length;
      TextDocument.update(this.text, [change], version);
      if (!("range" in change)) {
        this.lineTexts = splitLines(change.text);
        continue;
      }
      // The lines outside the edit keep their very strings, which is how the reader sees at a glance what is unchanged.
      const lines = [change.range.start.line, change.range.end.line].map((line) => Math.min(line, oldCount - 1));
      const [first, oldEnd] = [Math.min(...lines), Math.max(...lines) + 1];
      this.editedLine = first;
      const newEnd = oldEnd + this.text.lineCount - oldCount;
      const edited = this.text.getText({ start: { line: first, character: 0 }, end: { line: newEnd, character: 0 } });
      const texts = splitLines(edited).slice(0, newEnd - first);
      this.lineTexts = this.lineTexts.slice(0, first).concat(texts.map(detached), this.lineTexts.slice(oldEnd));
    }
  }

  read(options: ReadOptions = {}): Source {
    const last = this.lastRead;
    const hasSameOptions =
      last?.options.notation === options.notation && last?.options.njuDivision === options.njuDivision;
    if (last?.lineTexts === this.lineTexts && hasSameOptions) return last;
    this.lastRead = readSource(this.lineTexts, options, last);
    return this.lastRead;
  }
}

/** A piece of a string keeps all of it alive, so each edited line would hold on to a whole version of the file. */
function detached(piece: string): string {
  return JSON.parse(JSON.stringify(piece));
}
