import { setImmediate } from "node:timers/promises";

const SLICE_MS = 8;

/**
 * Does the work on each item, and lets other messages be handled in between. It gives up, with false, as soon as the
 * result is no longer wanted. A message is seen only after `setImmediate`, and not after a plain `await`.
 */
export async function inSlices<Item>(
  items: readonly Item[],
  work: (item: Item, index: number) => void,
  isWanted: () => boolean,
): Promise<boolean> {
  let sliceStart = performance.now();
  for (const [index, item] of items.entries()) {
    if (performance.now() - sliceStart > SLICE_MS) {
      await setImmediate();
      if (!isWanted()) return false;
      sliceStart = performance.now();
    }
    work(item, index);
  }
  return true;
}
