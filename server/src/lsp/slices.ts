import { setImmediate } from "node:timers/promises";
import { holdFactsOf } from "../analysis/facts";
import { analyseInSteps, type Goal } from "../analysis/steps";
import type { PlacedFunction } from "../ir/program";

const SLICE_MS = 8;

/**
 * Does the work on each function, and lets other messages be handled in between, as it does while it analyses a large
 * one as far as the work needs. It gives up, with false, as soon as the result is no longer wanted.
 */
export async function inSlices(
  functions: readonly PlacedFunction[],
  goal: Goal,
  work: (placed: PlacedFunction, index: number) => void,
  isWanted: () => boolean,
): Promise<boolean> {
  function* steps(): Generator<unknown> {
    for (const [index, placed] of functions.entries()) {
      if (index > 0) yield;
      const { facts, release } = holdFactsOf(placed.fn);
      try {
        yield* analyseInSteps(facts, goal);
        work(placed, index);
      } finally {
        release();
      }
    }
  }

  let sliceStart = performance.now();
  for (const _ of steps()) {
    if (performance.now() - sliceStart <= SLICE_MS) continue;
    // A message is seen only after `setImmediate`, and not after a plain `await`.
    await setImmediate();
    if (!isWanted()) return false;
    sliceStart = performance.now();
  }
  return true;
}
