/** V8's settings for a language server. They change its speed and its memory, and none of its answers. */
import { setFlagsFromString } from "node:v8";
import type { Workspace } from "./workspace";

const ALWAYS = [
  // A file is read just after the start, when compiling this code soon gains more than compiling it well.
  "--no-turbo-inlining --no-turbo-inline-array-builtins",
  // Moving a kind of object to the old heap throws away the compiled code that makes it, in the middle of a reading.
  "--no-allocation-site-pretenuring",
  // Statements come in more shapes than the four that V8 keeps a fast path for.
  "--max-valid-polymorphic-map-count=10",
].join(" ");
/** What a first reading builds stays in use, so a sweep would find nothing. */
const WHILE_OPENING = "--heap-growing-percent=300 --no-optimize-for-size";
/** Edits leave garbage, and gaps that only a compacting sweep gives back. */
const WHILE_EDITING = "--heap-growing-percent=25 --optimize-for-size";
/** Reading starts within this time, and no timer fires until it is done. */
const OPENING_MS = 100;

export function tuneEngine({ documents }: Workspace): void {
  setFlagsFromString(ALWAYS);
  documents.onDidOpen(() => {
    setFlagsFromString(WHILE_OPENING);
    setTimeout(() => setFlagsFromString(WHILE_EDITING), OPENING_MS);
  });
}
