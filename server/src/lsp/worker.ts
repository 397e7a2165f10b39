/** The thread that runs jobs. It keeps the last file that it read, since the next is most often an edit of it. */
import { parentPort } from "node:worker_threads";
import { splitLines } from "../notation/characters";
import { readSource, type Source } from "../notation/source";
import { JOBS, type Job } from "./jobs";

let source: Source | undefined;

parentPort?.on("message", ({ name, text, options, params }: Job) => {
  source = readSource(splitLines(text), options, source);
  // `Job` ties the parameters to the name.
  parentPort?.postMessage(JOBS[name](source, params as never));
});
