/** Reading a program and writing a result. `-` is standard input. */

import { isUtf8 } from "node:buffer";
import { readFile, stat, writeFile } from "node:fs/promises";
import { extname } from "node:path";
import { buffer } from "node:stream/consumers";
import type { Semantics } from "../ir/semantics";
import { splitLines } from "../notation/characters";
import type { NotationId } from "../notation/notation";
import { SIZE_LIMITS } from "../notation/size-limits";
import { readSource, type Source } from "../notation/source";
import { obstaclesIn } from "../service/refusals";
import { Failure, Status } from "./failure";
import { describeProblem } from "./problems";

export interface FileOptions {
  readonly notation?: NotationId;
  readonly division?: Semantics["division"];
  readonly output?: string;
}

export interface SourceFile {
  /** As messages show it. */
  readonly name: string;
  readonly source: Source;
}

/** So many are too large already, whatever characters they are. */
const MOST_BYTES = 4 * SIZE_LIMITS.characters;

/** Other extensions say nothing about the notation. */
const NOTATION_OF_EXTENSION = new Map<string, NotationId>([
  [".bril", "bril"],
  [".tree", "tree"],
]);

export async function readSourceFile(path: string, options: FileOptions): Promise<SourceFile> {
  const name = path === "-" ? "<stdin>" : path;
  const bytes = await (path === "-" ? buffer(process.stdin) : readFile(path)).catch((error: Error) => {
    throw new Failure(Status.wrongCall, `${name}: error: This can't be read. ${error.message}`);
  });
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new Failure(Status.programAtFault, `${name}: error: This is not UTF-8 text. Save it again as UTF-8.`);
  }
  return sourceFileOf(name, new TextDecoder().decode(bytes.subarray(0, MOST_BYTES)), options);
}

export function sourceFileOf(name: string, text: string, options: FileOptions): SourceFile {
  const notation = options.notation ?? NOTATION_OF_EXTENSION.get(extname(name));
  return {
    name,
    source: readSource(splitLines(text, SIZE_LIMITS.lines + 1), { notation, njuDivision: options.division }),
  };
}

/** For the commands whose answer would be a guess if the program had an error. Skipped text may hide one. */
export async function readSoundFile(path: string, options: FileOptions): Promise<SourceFile> {
  const file = await readSourceFile(path, options);
  const errors = obstaclesIn(file.source);
  if (errors.length > 0) {
    throw new Failure(Status.programAtFault, errors.map((error) => describeProblem(file, error)).join("\n"));
  }
  const skipped = file.source.problems.filter(({ code }) => code === "skipped-text");
  for (const problem of skipped) console.error(describeProblem(file, problem));
  return file;
}

/** For the commands that answer in spite of errors. The errors go to standard error, and decide the status. */
export function reportErrors(file: SourceFile): Status {
  const errors = obstaclesIn(file.source);
  for (const error of errors) console.error(describeProblem(file, error));
  return errors.length > 0 ? Status.programAtFault : Status.success;
}

/** A text that may be too long for one string comes in pieces. */
export async function writeResult(text: string | Iterable<string>, { output }: FileOptions): Promise<void> {
  const pieces = typeof text === "string" ? [text] : text;
  if (output === undefined || output === "-") {
    for (const piece of pieces) await new Promise((written) => process.stdout.write(piece, written));
    return;
  }
  await writeFile(output, pieces).catch(failToWrite(output));
}

export function failToWrite(path: string): (error: Error) => never {
  return (error) => {
    throw new Failure(Status.wrongCall, `${path}: error: This can't be written. ${error.message}`);
  };
}

/** A slip such as `asm a.tac -o a.tac` must not cost the user their program. */
export async function refuseToOverwrite(inputs: readonly string[], { output }: FileOptions): Promise<void> {
  const identityOf = (path: string): Promise<string | undefined> =>
    stat(path, { bigint: true }).then(
      (file) => (file.isFile() ? `${file.dev} ${file.ino}` : undefined),
      () => undefined,
    );
  const target = output === undefined ? undefined : await identityOf(output);
  if (target && (await Promise.all(inputs.map(identityOf))).includes(target)) {
    throw new Failure(Status.wrongCall, `${output}: error: This is the input too. Name another file for the output.`);
  }
}
