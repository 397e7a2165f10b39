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
  const stronglyLiveBefore = (position: number, after: IdSet): IdSet =>
    at(fn.body, position).kind === "assign" && writesNoneOf(after, position)
      ? after
      : liveBefore(at(effects, position), after, variables);

  const strongLiveness = solveBackwards(facts, (id, out) => {
    const block = at(graph.blocks, id);
    let live = out;
    for (let position = block.last; position >= block.leader; position--) live = stronglyLiveBefore(position, live);
    return live;
  });

  const dead: [number, Deadness][] = [];
  for (const id of graph.search.reversePostorder) {
    const block = at(graph.blocks, id);
    const deadHere = new Set<number>();
    let live = at(strongLiveness.out, id);
    for (let position = block.last; position >= block.leader; position--) {
      if (writesNoneOf(live, position)) deadHere.add(position);
      live = stronglyLiveBefore(position, live);
    }
    if (deadHere.size === 0) continue;

    live = at(facts.liveness.out, id);
    for (let position = block.last; position >= block.leader; position--) {
      if (deadHere.has(position))
        dead.push([position, writesNoneOf(live, position) ? "never-read" : "feeds-dead-code"]);
      live = liveBefore(at(effects, position), live, variables);
    }
  }
  return new Map(dead.sort(([a], [b]) => a - b));
}
