/** The thread that runs jobs. It keeps the last file that it read, since the next is most often an edit of it. */
import { isDeepStrictEqual } from "node:util";
import { parentPort } from "node:worker_threads";
import { splitLines } from "../notation/characters";
import { readSource, type Source } from "../notation/source";
import { JOBS, type Job } from "./jobs";

let source: Source | undefined;
let sourceText: string | undefined;

parentPort?.on("message", ({ name, text, options, params }: Job) => {
  // The same text stays the same object, so that what a job has cached on it is found again.
  if (!source || text !== sourceText || !isDeepStrictEqual(options, source.options)) {
    source = readSource(splitLines(text), options, source);
    sourceText = text;
  }
  // `Job` ties the parameters to the name.
  parentPort?.postMessage(JOBS[name](source, params as never));
});
