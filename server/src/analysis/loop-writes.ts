import { at } from "../ir/at";
import { Reach } from "../ir/effects";
import type { FunctionFacts } from "./facts";
import type { Loop } from "./loops";

/** Which variables and arrays the statements of a loop may write. */
export class LoopWrites {
  /** Whether a load through a pointer may give another value on each turn. */
  readonly mayWriteExposedMemory: boolean;
  /** For each variable and array, the positions of the statements that name it as their target. */
  private readonly byName = new Map<string, number[]>();
  /** For each reach, a statement that may write all that is within it. */
  private readonly byReach = new Map<Reach, number>();

  constructor(
    private readonly facts: FunctionFacts,
    loop: Loop,
  ) {
    for (const id of loop.blocks) {
      const block = at(facts.graph.blocks, id);
      for (let position = block.leader; position <= block.last; position++) this.record(position);
    }
    const isExposed = (name: string): boolean => facts.variables.isWithin(Reach.exposed, name);
    this.mayWriteExposedMemory = this.byReach.size > 0 || [...this.byName.keys()].some(isExposed);
  }

  private record(position: number): void {
    const { writes, storedArray, mayWrite } = at(this.facts.effects, position);
    if (mayWrite !== Reach.nothing && !this.byReach.has(mayWrite)) this.byReach.set(mayWrite, position);
    const name = writes?.name ?? storedArray;
    if (name === undefined) return;
    const positions = this.byName.get(name) ?? [];
    positions.push(position);
    this.byName.set(name, positions);
  }

  mayWrite(name: string): boolean {
    return this.findWriter(name) !== undefined;
  }

  /** The position of a statement, other than the one at `except`, that writes or may write the variable or array. */
  findWriter(name: string, except?: number): number | undefined {
    const named = this.byName.get(name)?.find((position) => position !== except);
    if (named !== undefined) return named;
    for (const [reach, position] of this.byReach) {
      if (this.facts.variables.isWithin(reach, name)) return position;
    }
    return undefined;
  }
}
