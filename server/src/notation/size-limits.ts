/** A file beyond these limits is left unread. */
import { spanOnLine } from "../ir/span";
import { withCommas } from "../numbers";
import { type Detection, settledAs } from "./detect";

export const SIZE_LIMITS = { lines: 500_000, characters: 12_000_000, charactersInLine: 4_000_000 } as const;

export function tooLarge(lines: readonly string[]): Detection | undefined {
  const refuse = (line: number, excess: string): Detection => {
    const message = `${excess}, so the file isn't read.`;
    const problem = { code: "too-large", severity: "error", span: spanOnLine(line, 0, 0), message } as const;
    return { ...settledAs("textbook", [problem]), foreign: "too large" };
  };
  if (lines.length > SIZE_LIMITS.lines) return refuse(0, `There are more than ${withCommas(SIZE_LIMITS.lines)} lines`);
  let characters = 0;
  for (let line = 0; line < lines.length; line++) {
    const length = lines[line]?.length ?? 0;
    if (length > SIZE_LIMITS.charactersInLine) {
      return refuse(line, `This line has more than ${withCommas(SIZE_LIMITS.charactersInLine)} characters`);
    }
    characters += length;
  }
  if (characters <= SIZE_LIMITS.characters) return undefined;
  return refuse(0, `There are more than ${withCommas(SIZE_LIMITS.characters)} characters`);
}
