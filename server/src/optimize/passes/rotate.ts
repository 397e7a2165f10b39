/**
 * ```
 *                                    if i >= n goto done
 * top: if i >= n goto done      top: …
 *      …                   =>        if i < n goto top
 *      goto top
 * ```
 * The way in gets its own copy of the test. The old test then ends each turn, and the jump back is saved.
 */
import type { Loop } from "../../analysis/loops";
import { at } from "../../ir/at";
import type { IrFunction } from "../../ir/program";
import { type Block, blocksOf, withBlocks } from "../blocks";
import type { Context } from "../context";
import { forEachLevel } from "../loop-levels";
import { addPreheaders, redirectEntries } from "./preheaders";

const MOST_STATEMENTS_COPIED = 10;

export function rotateLoops(fn: IrFunction, context: Context): IrFunction {
  // Without a preheader, an inner loop could become the header of the loop around it, and the two would be one.
  return forEachLevel(addPreheaders(fn, context), "inner-first", (facts, loops) => {
    const blocks = blocksOf(facts.fn);
    const isExiting = (id: number, loop: Loop): boolean =>
      at(facts.graph.successors, id).some((to) => !loop.blocks.has(to));
    const guards = new Map<Block, Block>();
    for (const loop of loops) {
      const header = at(blocks, loop.header);
      const isTestedAtTop = isExiting(loop.header, loop) && !loop.latches.every((latch) => isExiting(latch, loop));
      if (!isTestedAtTop || header.statements.length > MOST_STATEMENTS_COPIED) continue;
      const guard = { ...header, label: context.label() };
      guards.set(header, guard);
      redirectEntries(facts, loop, blocks, guard.label);
      context.did("loop", "rotated");
    }
    // A guard is a copy of its header as that stands now, since the header may lead into another of these loops.
    const withGuards = blocks.flatMap((block) => {
      const guard = guards.get(block);
      return guard ? [{ ...block, label: guard.label }, block] : [block];
    });
    return guards.size > 0 ? withBlocks(facts.fn, withGuards) : facts.fn;
  });
}
