/** The work that may take long, and so runs on another thread. A job takes and gives plain data. */
import type { ReadOptions } from "../notation/source";
import { assemblyView, flowGraphView } from "../service/views";

export const JOBS = { flowGraph: flowGraphView, assembly: assemblyView };

export type JobName = keyof typeof JOBS;
export type JobParams<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[1];
export type JobResult<Name extends JobName> = ReturnType<(typeof JOBS)[Name]>;

export interface Job<Name extends JobName = JobName> {
  readonly name: Name;
  readonly text: string;
  readonly options: ReadOptions;
  readonly params: JobParams<Name>;
}
