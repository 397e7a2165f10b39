/** What it would cost to keep a register in memory: a load for each use and a store for each definition. */
import type { RegisterFilter } from "../liveness";
import { definitionsOf, type MachineBlock, usesOf } from "../machine";
import type { Register } from "../riscv/registers";

/** Deeper loops would only drown the other costs in rounding. */
const DEEPEST_WEIGHED_LOOP = 12;

/** How often the block is guessed to run: ten times for each loop around it. */
export function frequencyOf(block: MachineBlock): number {
  return 10 ** Math.min(block.loopDepth, DEEPEST_WEIGHED_LOOP);
}

/** Every tracked register that the code mentions has an entry. */
export function findSpillCosts(blocks: readonly MachineBlock[], isTracked: RegisterFilter): Map<Register, number> {
  const costs = new Map<Register, number>();
  for (const block of blocks) {
    const frequency = frequencyOf(block);
    for (const instruction of block.instructions) {
      for (const register of [...usesOf(instruction), ...definitionsOf(instruction)]) {
        if (isTracked(register)) costs.set(register, (costs.get(register) ?? 0) + frequency);
      }
    }
  }
  return costs;
}
