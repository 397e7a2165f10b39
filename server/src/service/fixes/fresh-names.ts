import { plainCharacters } from "../../notation/characters";
import type { Source } from "../../notation/source";

/** Makes names that appear nowhere in the file. Some simulators need them to be unique across functions. */
export class FreshNames {
  private words: Set<string> | undefined;

  constructor(private readonly source: Source) {}

  /** The books' name for a temporary, so that a fragment doesn't take it for a result. */
  temporary(): string {
    return this.firstUnused((count) => `t${count}`);
  }

  preheader(headerLabel: string): string {
    const stem = /^\d/.test(headerLabel) ? `pre${headerLabel}` : `${headerLabel.replaceAll(".", "_")}_pre`;
    return this.firstUnused((count) => (count === 1 ? stem : `${stem}${count}`));
  }

  private firstUnused(candidate: (count: number) => string): string {
    this.words ??= new Set(plainCharacters(this.source.lineTexts.join("\n")).match(/[\p{L}\d_$]+/gu));
    let count = 1;
    while (this.words.has(candidate(count))) count++;
    this.words.add(candidate(count));
    return candidate(count);
  }
}
