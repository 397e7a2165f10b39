/**
 * Assignments whose value can't affect the program.
 *
 * Liveness finds those that are never read. It misses `d := 5` in front of a dead `x := 10 / d`, and a counter that
 * only feeds itself. *Strong* liveness finds these too: the reads of a dead assignment don't count.
 */
import { at } from "../ir/at";
import type { FunctionFacts } from "./facts";
import { has, type IdSet } from "./id-set";
import { liveBefore, solveBackwards } from "./liveness";

export type Deadness = "never-read" | "feeds-dead-code";

/** By position, in ascending order. It includes a `read` or a call, whose effect must stay. Reachable code only. */
export function findDeadAssignments(facts: FunctionFacts): Map<number, Deadness> {
  const { fn, graph, effects, variables } = facts;
  const writesNoneOf = (live: IdSet, position: number): boolean => {
    const { writes } = at(effects, position);
    return writes !== undefined && !has(live, variables.idOf(writes.name));
  };

  // The solver's last visit to a block is with the final sets, so that visit's findings stand.
  const deadByBlock = graph.blocks.map((): number[] => []);
  solveBackwards(facts, (id, out) => {
    const block = at(graph.blocks, id);
    const deadHere: number[] = [];
    let live = out;
    for (let position = block.last; position >= block.leader; position--) {
      const isDead = writesNoneOf(live, position);
      if (isDead) deadHere.push(position);
      if (!isDead || at(fn.body, position).kind !== "assign") live = liveBefore(at(effects, position), live, variables);
    }
    deadByBlock[id] = deadHere;
    return live;
  });

  const dead: [number, Deadness][] = [];
  for (const id of graph.search.reversePostorder) {
    const block = at(graph.blocks, id);
    const deadHere = new Set(deadByBlock[id]);
    if (deadHere.size === 0) continue;

    let live = at(facts.liveness.out, id);
    for (let position = block.last; position >= block.leader; position--) {
      if (deadHere.has(position))
        dead.push([position, writesNoneOf(live, position) ? "never-read" : "feeds-dead-code"]);
      live = liveBefore(at(effects, position), live, variables);
    }
  }
  return new Map(dead.sort(([a], [b]) => a - b));
}
