/** Three small passes over the shape of the flow graph. */
import { renameLabels } from "../../ir/expressions";
import type { IrFunction } from "../../ir/program";
import { type Block, blocksOf, reachableBlocks, successorsOf, withBlocks } from "../blocks";
import type { Context } from "../context";
import { Partition } from "../partition";

/**
 * ```
 *     goto L1         =>       goto L2
 * L1: goto L2              L1: goto L2
 * ```
 */
export function threadJumps(fn: IrFunction, context: Context): IrFunction {
  const blocks = blocksOf(fn);
  // On a cycle of jumps, the last one finds both its ends in one set already, and stays.
  const destinations = new Partition();
  for (const { label, statements, exit } of blocks.slice(1)) {
    if (statements.length === 0 && exit.kind === "jump") destinations.join(exit.target.name, label);
  }
  let threaded = 0;
  for (const block of blocks) {
    const exit = renameLabels(block.exit, (label) => destinations.find(label));
    if (exit !== block.exit) threaded++;
    block.exit = exit;
  }
  context.did("jump", "threaded", threaded);
  return threaded > 0 ? withBlocks(fn, blocks) : fn;
}

export function removeUnreachableBlocks(fn: IrFunction, context: Context): IrFunction {
  const blocks = blocksOf(fn);
  const reachable = reachableBlocks(blocks);
  context.did("block", "removed", blocks.length - reachable.length);
  return reachable.length < blocks.length ? withBlocks(fn, reachable) : fn;
}

/** A block that is the only way into its only successor takes that in. */
export function mergeBlocks(fn: IrFunction, context: Context): IrFunction {
  const blocks = blocksOf(fn);
  const remaining = new Map(blocks.map((block) => [block.label, block]));
  const entries = new Map<string, number>();
  for (const label of blocks.flatMap(successorsOf)) entries.set(label, (entries.get(label) ?? 0) + 1);
  const soleFollower = ({ label, exit }: Block): Block | undefined =>
    exit.kind === "jump" && exit.target.name !== label && entries.get(exit.target.name) === 1
      ? remaining.get(exit.target.name)
      : undefined;

  for (const block of remaining.values()) {
    for (let next = soleFollower(block); next; next = soleFollower(block)) {
      for (const statement of next.statements) block.statements.push(statement);
      block.exit = next.exit;
      remaining.delete(next.label);
    }
  }
  context.did("block", "merged", blocks.length - remaining.size);
  return remaining.size < blocks.length ? withBlocks(fn, [...remaining.values()]) : fn;
}
